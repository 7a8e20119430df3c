import { escapeGlob } from '../../../model/glob.ts';
import { joinPath, resolvePath } from '../../../model/path.ts';
import { FRESH, isLiteral } from '../../../model/text.ts';
import { type Choose, widening } from '../../possible.ts';
import { absolute } from '../cmdlets/folders.ts';
import { withSlashes } from '../paths.ts';
import type { MethodCall } from '../run/members.ts';
import type { Run } from '../run/state.ts';
import { setVariable, variable, withEnvironment } from '../run/variables.ts';
import { fileFor, joinPaths } from '../values/files.ts';
import { fileProperty } from '../values/properties.ts';
import { format } from '../values/strings.ts';
import { concat, textOf } from '../values/text.ts';
import { collect, isPlural, itemsOf, list, NOTHING, stepsIn, text, unknown, type Value } from '../values/value.ts';
import { startFrom, startInfo, startProcess } from './processes.ts';
import { step } from './steps.ts';

export const LISTING_METHODS: readonly string[] = [
  'files',
  'directories',
  'filesystementries',
  'filesysteminfos',
].flatMap((kind) => [`get${kind}`, `enumerate${kind}`]);

/** What one of those methods finds, given a folder, a pattern and whether to look below. */
export function listed(run: Run, args: readonly Value[], choose: Choose): Value {
  const [folder, pattern, depth] = args.map((arg) => textOf(arg, choose));
  const below = depth && depth.text.toLowerCase() !== 'topdirectoryonly' ? '**/' : '';
  const start = folder?.glob ?? escapeGlob(absolute(run, folder?.text ?? '.'));
  return list([fileFor(joinPath(start, below + (pattern?.text ?? '*')), stepsIn(args))], true);
}

/** The result of a method whose meaning the reader knows. */
export function compute(run: Run, call: MethodCall, type: string, choose: Choose): Value | undefined {
  const { name, args } = call;
  const texts = args.map((arg) => textOf(arg, choose));
  const [first = text(''), second = text('')] = texts;
  const { world } = run.host;
  if (name === 'shellexecute') return startProcess(run, call.node.range, first, second);
  if (name === 'getstring') return decoded(type, args[0] ?? NOTHING, choose);
  if (type === 'system.io.directory' && LISTING_METHODS.includes(name)) {
    step(run, call.node.range, `${type}::${name}`, args);
    return listed(run, args, choose);
  }
  switch (`${type.slice('system.'.length)}::${name}`) {
    case 'io.path::combine': {
      const start = texts.findLastIndex((part) => /^([a-z]:|[\\/])/i.test(part.text));
      return joinPaths(args.some(isPlural) ? [unknown(...args)] : texts.slice(Math.max(start, 0)));
    }
    case 'io.path::join':
      return joinPaths(texts);
    case 'io.path::getfullpath':
      return text(resolvePath(world.style, run.script.cwd, withSlashes(first.text)), first.from);
    case 'io.path::getfilename':
      return fileProperty(first, 'name');
    case 'io.path::getfilenamewithoutextension':
      return fileProperty(first, 'basename');
    case 'io.path::getdirectoryname':
      return fileProperty(first, 'parent');
    case 'io.path::changeextension':
      return concat([
        { ...first, text: first.text.replace(/\.[^.\\/]*$/, '') },
        text(second.text[0] === '.' ? '' : '.'),
        second,
      ]);
    case 'io.directory::getcurrentdirectory':
      return text(run.script.cwd);
    case 'io.directory::createdirectory':
      step(run, call.node.range, `${type}::${name}`, args);
      return { ...first, is: 'file' };
    case 'io.directory::createtempsubdirectory':
      return { ...text(`${world.temp[0]}/${FRESH}`), is: 'file' };
    case 'io.path::gettemppath':
      return text(`${world.temp[0]}/`);
    case 'io.path::gettempfilename':
      return text(`${world.temp[0]}/${FRESH}`);
    case 'io.path::getrandomfilename':
    case 'guid::newguid':
      return text(FRESH);
    case 'environment::getfolderpath':
      return specialFolder(run, first.text.toLowerCase());
    case 'environment::getenvironmentvariable':
      return variable(run, `env:${first.text}`);
    case 'environment::expandenvironmentvariables':
      return text(withEnvironment(run, first.text), first.from);
    case 'environment::setenvironmentvariable':
      setVariable(run, `env:${first.text}`, second);
      return step(run, call.node.range, `${type}::${name}`, texts);
    case 'string::concat':
      return concat(args.map((arg) => textOf(arg, choose, '')));
    case 'string::join':
      return textOf(collect(args.slice(1)), choose, first.text);
    case 'string::format':
      return format(
        first,
        itemsOf(collect(args.slice(1))).map((arg) => textOf(arg, choose)),
      );
    case 'convert::frombase64string':
      return { kind: 'object', type: 'base64', args: [first] };
    case 'diagnostics.process::start':
      return startFrom(run, call.node.range, args[0]?.kind === 'table' ? args[0] : startInfo(args));
    default:
      return undefined;
  }
}

function decoded(encoding: string, bytes: Value, choose: Choose): Value {
  const base64 = textOf(
    (bytes.kind === 'object' && bytes.type === 'base64' && bytes.args?.[0]) || unknown(bytes),
    choose,
  );
  if (!isLiteral(base64.text) || !/\.(unicode|utf8|ascii|default)encoding$/.test(encoding)) return unknown(bytes);
  return text(
    Buffer.from(base64.text, 'base64').toString(encoding.includes('unicode') ? 'utf16le' : 'utf8'),
    base64.from,
  );
}

function specialFolder(run: Run, name: string): Value {
  const under = (variableName: string, folder = ''): Value =>
    concat([textOf(variable(run, variableName), widening), text(folder)]);
  switch (name) {
    case 'userprofile':
      return under('home');
    case 'desktop':
      return under('home', '/Desktop');
    case 'mydocuments':
    case 'personal':
      return under('home', '/Documents');
    case 'applicationdata':
      return under('env:APPDATA');
    case 'localapplicationdata':
      return under('env:LOCALAPPDATA');
    case 'startup':
      return under('env:APPDATA', '/Microsoft/Windows/Start Menu/Programs/Startup');
    case 'windows':
      return under('env:SystemRoot');
    default:
      return unknown();
  }
}
