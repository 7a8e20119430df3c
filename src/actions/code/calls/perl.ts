import type { Behaviour, Dialect } from '../dialect.ts';
import type { Surroundings } from '../effect.ts';
import { readOneLiner } from '../syntax/one-liner.ts';
import { either, itemOf, listOf, textOf, textValue, UNKNOWN } from '../value.ts';
import * as does from './effects.ts';
import * as environment from './environment.ts';
import * as gives from './strings.ts';

/** `open(HANDLE, MODE, PATH)`, or with the mode and the path in one string. A `|` makes the path a command. */
const opens: Behaviour = (site) => {
  const [handle, first, ...rest] = site.args;
  const spec = textOf(first).trim();
  if (/^[+<>]+&/.test(spec)) {
    // Another handle in place of standard input is how a reverse shell gets its commands.
    if (textOf(handle) === 'STDIN') site.emit({ kind: 'unreadable', why: 'the script replaces its own input' });
    return undefined;
  }
  const piped = spec.startsWith('|') || spec.endsWith('|');
  const args = rest.length > 0 ? rest : [textValue(spec.replace(/^[+<>|\s]+|\|$/g, ''))];
  if (piped || /^-\|/.test(spec)) return does.runsEither({ ...site, args });
  return (/^[+>]/.test(spec) ? does.changes : does.reads)({ ...site, args });
};

export const perl = (given: Surroundings): Dialect => ({
  read: (code) => readOneLiner(code, 'perl'),
  canonical: (name) => name.replace(/^(?:File::\w+|LWP::Simple|MIME::Base64|Cwd|POSIX)::/, ''),
  library: {
    ...gives.sharedLibrary(),
    '` readpipe': does.runsShell,
    'system exec': does.runsEither,
    eval: does.evaluates,
    fork: does.forks,
    inet_aton: does.connects(),
    STDIN: gives.constant('STDIN'),
    open: opens,
    read_file: does.reads,
    write_file: does.writes,
    truncate: does.changes,
    chmod: does.onEach(does.keeping(does.changes), 1),
    'symlink link': does.links,
    'unlink rmdir': does.onEach(does.deletes),
    'rmtree remove_tree': does.onEach(does.deletesTree),
    copy: does.copies,
    'rename move': does.moves,
    chdir: does.changesFolder,
    getprint: does.connects(),
    get: (site) => (textOf(site.args[0]).includes('://') ? does.connects()(site) : undefined),
    getstore: does.downloads,
    'print printf say': environment.prints,
    ...environment.variablesIn('$ENV', given),
    '=@ARGV': gives.scriptArguments,
    // With no array, they get `$_` here and mean `@ARGV`.
    'shift pop': (site) =>
      site.args[0]?.kind === 'reference' ? itemOf(gives.scriptArguments(site) ?? UNKNOWN) : either(site.args),
    'cwd getcwd': gives.constant('.'),
    join: (site) => gives.joins({ ...site, args: [site.args[0] ?? UNKNOWN, listOf(site.args.slice(1))] }),
    glob: gives.globs,
    sprintf: gives.formats,
    decode_base64: gives.decodes('base64'),
  },
});
