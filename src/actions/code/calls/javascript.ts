import { parentOf } from '../../../model/path.ts';
import { FRESH, isKnown } from '../../../model/text.ts';
import type { Behaviour, Dialect } from '../dialect.ts';
import type { Surroundings } from '../effect.ts';
import { readJavaScript } from '../syntax/javascript.ts';
import { textOf, textValue } from '../value.ts';
import { conditions, exists } from './conditions.ts';
import * as does from './effects.ts';
import * as environment from './environment.ts';
import * as gives from './strings.ts';

/** A function's synchronous, callback and promise forms share one name, as do a module's spellings. */
const canonical = (name: string): string =>
  name
    .replace(/^(?:node:|globalThis\.|global\.|process\.mainModule\.|module\.(?=require))/, '')
    .replace(/^(?:fs-extra|graceful-fs)/, 'fs')
    .replace(/[./](?:promises|default|posix)$|Sync$/, '');

const spawns: Behaviour = (site) => {
  if (!does.isOn(does.option(site, 'shell'))) return does.runsProgram(site);
  const [program, args] = site.args;
  return does.runShell(site, textValue([program, ...(args?.kind === 'list' ? args.items : [])].map(textOf).join(' ')));
};

const removes: Behaviour = (site) =>
  (does.isOn(does.option(site, 'recursive')) ? does.deletesTree : does.deletes)(site);

const imports: Behaviour = (site) => {
  const name = textOf(site.args[0]);
  return name.endsWith('.json') ? does.reads(site) : { kind: 'reference', name: canonical(name) };
};

const resolvesUrl: Behaviour = ({ args: [url, base] }) => {
  if (base?.kind === 'text' && base.type === 'URL') return textValue(`${parentOf(base.text)}/${textOf(url)}`, 'URL');
  return /^https?:/.test(textOf(base)) && isKnown(textOf(url)) && URL.canParse(textOf(url), textOf(base))
    ? textValue(new URL(textOf(url), textOf(base)).href)
    : url;
};

const buffers: Behaviour = (site) => {
  const encoding = textOf(site.args[1]);
  return (encoding === 'hex' || encoding.startsWith('base64') ? gives.decodes(encoding) : gives.same)(site);
};

export const javascript = (given: Surroundings): Dialect => ({
  read: readJavaScript,
  canonical,
  library: {
    ...gives.sharedLibrary(),
    ...(given.file !== undefined && {
      ...conditions(),
      'fs.exists fs.pathExists': exists,
      '=__filename =import.meta.filename': gives.constant(given.file),
      '=import.meta.url': gives.constant(given.file, 'URL'),
      '=import.meta.main': gives.constant('true'),
      'url.fileURLToPath =URL#pathname': gives.typed(gives.same),
      '=Deno.args': gives.scriptArguments,
    }),
    '=process.argv': gives.commandLine(given.args),
    'child_process.exec shelljs.exec execa.execaCommand Bun.$ bun.$ zx.$': does.capturing(does.runsShell),
    'child_process.execFile execa.execa': does.capturing(spawns),
    'child_process.spawn Bun.spawn': does.keepsProcess(does.capturing(spawns)),
    'Deno.Command': (site) => does.runProgram(site, [...site.args, ...[does.option(site, 'args') ?? []].flat()]),
    'eval vm.runInThisContext vm.runInNewContext vm.runInContext vm.Script': does.evaluates,
    Function: (site) => does.evaluates({ ...site, args: site.args.slice(-1) }),

    'fs.open': does.opens,
    'fs.readFile fs.createReadStream fs.readJson Deno.readFile Deno.readTextFile Bun.file': does.reads,
    'fs.appendFile': does.keeping(does.writes),
    'fs.writeFile fs.outputFile fs.writeJson Deno.writeFile Deno.writeTextFile Bun.write': does.writes,
    'fs.createWriteStream': (site) => does.changes(site) ?? gives.typed(gives.same, 'File')(site),
    'fs.truncate Deno.truncate': does.changes,
    'fs.chmod fs.chown Deno.chmod': does.keeping(does.changes),
    'fs.symlink fs.link Deno.symlink': does.links,
    'fs.unlink': does.deletes,
    'fs.rm fs.rmdir Deno.remove': removes,
    'fs.remove fs.emptyDir rimraf rimraf.sync rimraf.rimraf': does.deletesTree,
    'fs.copyFile Deno.copyFile': does.copies,
    'fs.cp fs.copy': does.copiesTree,
    'fs.rename fs.move Deno.rename': does.moves,
    'process.chdir Deno.chdir': does.changesFolder,

    'fetch node-fetch undici.fetch http.get http.request https.get https.request WebSocket': does.connects(),
    axios: does.connects(),
    ...does.requestsBy('axios'),
    'JSON.stringify querystring.stringify URLSearchParams': environment.serialises,
    '*#query *#execute *#exec *#run *#prepare *#raw *#unsafe *#$executeRaw *#$executeRawUnsafe': does.queries,
    'net.connect net.createConnection tls.connect': does.connects(1),

    'require import process.getBuiltinModule': imports,
    'module.createRequire': () => ({ kind: 'reference', name: 'require' }),
    'util.promisify String path.normalize fs.realpath': gives.same,
    URL: resolvesUrl,
    'path.join': gives.joinsPaths,
    'path.resolve': gives.resolvesPaths,
    'path.dirname': gives.parent,
    'process.cwd Deno.cwd': gives.constant('.'),
    '=__dirname =import.meta.dirname =import.meta.dir': gives.constant(given.file ? parentOf(given.file) : '.'),
    '=path.sep': gives.constant('/'),
    'os.homedir': gives.home,
    'console.log console.info console.warn console.error console.dir console.table process.stdout.write':
      environment.prints,
    ...environment.variablesIn('process.env', given),
    ...environment.variablesIn('Bun.env', given),
    'Deno.env.get': environment.readsVariable,
    '=process.execPath': gives.constant('node'),
    'os.tmpdir': gives.temporaryFolder,
    'fs.mkdtemp': ({ args }) => textValue(textOf(args[0]) + FRESH),
    'fs.glob glob.glob glob.sync': gives.globs,
    'fs.readdir': gives.listsNames,
    'util.format': gives.formats,
    'String.fromCharCode': gives.fromCodePoints,
    'Buffer.from': buffers,
    atob: gives.decodes('base64'),
    'zlib.gunzip zlib.inflate': gives.unpacks,
  },
});
