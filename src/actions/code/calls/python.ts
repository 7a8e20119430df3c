import { BELOW, FRESH, NAME } from '../../../model/text.ts';
import type { Behaviour, Dialect } from '../dialect.ts';
import type { Surroundings } from '../effect.ts';
import { readPython } from '../syntax/python.ts';
import { itemOf, listOf, textOf, textValue, UNKNOWN, type Value } from '../value.ts';
import { argparse } from './argparse.ts';
import { conditions, exists } from './conditions.ts';
import * as does from './effects.ts';
import * as environment from './environment.ts';
import * as gives from './strings.ts';

const runsSubprocess: Behaviour = (site) => {
  const command = does.argument(site, 0, 'args') ?? UNKNOWN;
  if (!does.isOn(does.option(site, 'shell'))) return does.runProgram(site, [command]);
  return does.runShell(site, command.kind === 'list' ? command.items[0] : command);
};

/** `execv(path, argv)` and its kin, where the first of `argv` is only a title. */
const replacesProcess =
  (from: number): Behaviour =>
  (site) => {
    const [program = UNKNOWN, ...rest] = site.args.slice(from);
    return does.runProgram(site, [program, ...(rest[0]?.kind === 'list' ? rest[0].items : rest).slice(1)]);
  };

const path = (behaviour: Behaviour): Behaviour => gives.typed(behaviour, 'Path');

const divides: Behaviour = (site) =>
  site.args.some((arg) => arg.kind === 'text' && arg.type === 'Path') ? path(gives.resolvesPaths)(site) : undefined;

const pathsBelow =
  (...prefix: string[]): Behaviour =>
  (site) => {
    const [folder = UNKNOWN, ...pattern] = site.args;
    const found = gives.globs({ ...site, args: [folder, ...prefix.map((each) => textValue(each)), ...pattern] });
    return listOf([textValue(textOf(itemOf(found ?? UNKNOWN)), 'Path')]);
  };

const ancestors: Behaviour = ({ args: [from] }) =>
  listOf([1, 2, 3, 4, 5].map((levels) => textValue(textOf(from) + '/..'.repeat(levels), 'Path')));

const walks: Behaviour = ({ args: [top] }) => {
  const names = listOf([textValue(NAME)]);
  return listOf([listOf([textValue(`${textOf(top)}/${BELOW}`), names, names])]);
};

const isWriteFlag = (value: Value): boolean => value.kind === 'reference' && /^os\.O_(?:WRONLY|RDWR)$/.test(value.name);

/** The items of a mapping are its keys, so the environment's values stay behind. */
const collects: Behaviour = ({ args: [from] }) => (from && environment.holdsEnvironment(from) ? undefined : from);

const readsOrEdits: Behaviour = (site) =>
  does.touch(site, does.argument(site, 0, 'files'), {
    kind: does.isOn(does.argument(site, 1, 'inplace')) ? 'write' : 'read',
  });

/** A client's requests may name only a path below its `base_url`. */
const makesClient: Behaviour = (site) => {
  const base = does.option(site, 'base_url');
  if (base) does.connects()({ ...site, args: [base] });
  return module('requests');
};

const module = (name: string): Value => ({ kind: 'reference', name });

const TABLE_READERS = ['pandas.read', 'polars.read', 'polars.scan', 'duckdb.read']
  .flatMap((reader) => 'csv table fwf json ndjson excel parquet pickle'.split(' ').map((form) => `${reader}_${form}`))
  .join(' ');

export const python = (given: Surroundings): Dialect => ({
  read: readPython,
  canonical: (name) =>
    name.replace(/^(?:builtins|__builtins__|sys\.modules)\.|\.__dict__$/, '').replace(/^posix\./, 'os.'),
  library: {
    ...gives.sharedLibrary(),
    ...(given.file !== undefined && {
      ...conditions(),
      ...argparse(given.args.slice(1)),
      'os.path.exists os.path.lexists os.path.isdir os.path.isfile Path#exists Path#is_dir Path#is_file': exists,
      '=__name__': gives.constant('__main__'),
    }),
    'os.system asyncio.create_subprocess_shell': does.runsShell,
    'subprocess.getoutput subprocess.getstatusoutput': does.capturing(does.runsShell),
    'pexpect.run pexpect.spawn': does.runsShell,
    'subprocess.run subprocess.call subprocess.check_call': runsSubprocess,
    'subprocess.check_output': does.capturing(runsSubprocess),
    'subprocess.Popen': does.keepsProcess(runsSubprocess),
    'os.popen': does.keepsProcess(does.capturing(does.runsShell)),
    'pty.spawn asyncio.create_subprocess_exec': does.runsProgram,
    'os.execl os.execle os.execlp os.execlpe os.execv os.execve os.execvp os.execvpe': replacesProcess(0),
    'os.posix_spawn os.posix_spawnp': replacesProcess(0),
    'os.spawnl os.spawnlp os.spawnv os.spawnve os.spawnvp os.spawnvpe': replacesProcess(1),
    'exec eval': does.evaluates,
    'os.fork': does.forks,
    // A socket in place of standard input is how a reverse shell gets its commands.
    'os.dup2': (site) => void does.refusesHidden(site, site.args[0]),
    'socket.fileno': () => ({ kind: 'hidden', origin: 'downloads' }),

    'open io.open codecs.open gzip.open bz2.open lzma.open tarfile.open zipfile.ZipFile Path#open': does.opens,
    'os.open': (site) => (site.args.some(isWriteFlag) ? does.changes : does.reads)(site),
    '|': ({ args }) => args.find(isWriteFlag),
    'Path#read_text Path#read_bytes dotenv.dotenv_values': does.reads,
    [TABLE_READERS]: does.reads,
    'numpy.load numpy.loadtxt numpy.genfromtxt openpyxl.load_workbook linecache.getline': does.reads,
    'sqlite3.connect duckdb.connect': (site) => void does.reads(site),
    'fileinput.input fileinput.FileInput': readsOrEdits,
    '*#to_csv *#to_json *#to_excel *#to_parquet *#to_pickle': does.changes,
    'File#extractall shutil.unpack_archive': does.extracts,
    'configparser.ConfigParser configparser.RawConfigParser': () => module('configparser'),
    'configparser.read': does.reads,
    'shutil.make_archive': (site) =>
      does.touch(site, does.argument(site, 2, 'root_dir'), { kind: 'read', recursive: true }),
    'Path#write_text Path#write_bytes': does.writes,
    'os.truncate': does.changes,
    'os.chmod os.chown shutil.chown Path#touch Path#chmod Path#symlink_to Path#hardlink_to': does.keeping(does.changes),
    'os.symlink os.link': does.links,
    'os.remove os.unlink os.rmdir os.removedirs Path#unlink Path#rmdir': does.deletes,
    'shutil.rmtree send2trash.send2trash': does.deletesTree,
    'shutil.copy shutil.copy2 shutil.copyfile': does.copies,
    'shutil.copytree': does.copiesTree,
    'shutil.move os.rename os.renames os.replace Path#rename Path#replace': does.moves,
    'os.chdir': does.changesFolder,

    ...does.requestsBy('requests', 'httpx'),
    'requests.request httpx.request httpx.stream urllib3.request': does.connects(1),
    'requests.Session requests.session httpx.Client httpx.AsyncClient aiohttp.ClientSession urllib3.PoolManager':
      makesClient,
    'urllib.request.urlopen urllib.urlopen urllib2.urlopen socket.create_connection socket.connect': does.connects(),
    'http.client.HTTPConnection http.client.HTTPSConnection ftplib.FTP smtplib.SMTP smtplib.SMTP_SSL': does.connects(),
    'urllib.request.urlretrieve': does.downloads,
    'urllib.request.Request': does.buildsRequest,
    'json.dumps repr urllib.parse.urlencode': environment.serialises,
    'os.environ.copy': () => module('os.environ'),
    dict: ({ args: [from] }) => (from?.kind === 'reference' || from?.kind === 'hidden' ? from : undefined),
    '*#execute *#executescript *#executemany *#exec_driver_sql *#query *#sql': does.queries,
    'socket.socket': () => module('socket'),

    __import__: ({ args }) => module(textOf(args[0]).replace(/\..*/, '')),
    'importlib.import_module': ({ args }) => module(textOf(args[0])),
    getattr: (site) => site.member(site.args[0] ?? UNKNOWN, textOf(site.args[1])),
    'pathlib.Path pathlib.PosixPath pathlib.PurePath Path#joinpath': path(gives.resolvesPaths),
    '/': divides,
    'pathlib.Path.home': path(gives.home),
    'pathlib.Path.cwd': gives.constant('.', 'Path'),
    '=Path#parent': path(gives.parent),
    '=Path#parents': ancestors,
    'Path#glob': pathsBelow(),
    'Path#rglob': pathsBelow('**'),
    'Path#iterdir': pathsBelow('*'),
    'Path#expanduser Path#resolve Path#absolute compile sqlalchemy.text': gives.same,
    'sorted list tuple set': collects,
    str: (site) => environment.serialises(site) ?? gives.typed(gives.same)(site),
    'os.fspath Path#as_posix os.path.expanduser os.path.abspath os.path.realpath os.path.normpath shlex.quote':
      gives.typed(gives.same),
    'os.path.join': gives.resolvesPaths,
    'os.path.dirname': gives.parent,
    'os.path.expandvars': gives.expandsVariables,
    'os.getcwd =os.curdir': gives.constant('.'),
    '=os.sep =os.path.sep': gives.constant('/'),
    'print pprint.pprint pprint.pp sys.stdout.write sys.stderr.write': environment.prints,
    ...environment.variablesIn('os.environ', given),
    'input sys.stdin.read sys.stdin.readline sys.stdin.buffer.read': does.readsInput,
    reversed: gives.reverses,
    'os.getenv os.environ.get': environment.readsVariable,
    '=sys.argv': gives.commandLine(given.args.slice(1)),
    '=sys.executable': gives.constant('python'),
    'tempfile.gettempdir': gives.temporaryFolder,
    'tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory': gives.temporaryName,
    'glob.glob glob.iglob': gives.globs,
    'os.listdir': gives.listsNames,
    'os.walk': walks,
    enumerate: ({ args }) => listOf([listOf([UNKNOWN, itemOf(args[0] ?? UNKNOWN)])]),
    '=__file__': gives.constant(given.file ?? `./${FRESH}`),
    '%': gives.formats,
    '#format': gives.formatsBraces,
    'shlex.split': gives.splitsWords,
    chr: gives.fromCodePoints,
    'base64.b64decode base64.urlsafe_b64decode base64.decodebytes': gives.decodes('base64'),
    'bytes.fromhex binascii.unhexlify': gives.decodes('hex'),
    'zlib.decompress gzip.decompress marshal.loads codecs.decode base64.b32decode base64.b85decode': gives.unpacks,
  },
});
