import type { Behaviour, Dialect } from '../dialect.ts';
import type { Surroundings } from '../effect.ts';
import { readOneLiner } from '../syntax/one-liner.ts';
import * as does from './effects.ts';
import * as environment from './environment.ts';
import * as gives from './strings.ts';

/** `File.expand_path(path, base)` */
const expandsPath: Behaviour = (site) => gives.resolvesPaths({ ...site, args: site.args.toReversed() });

export const ruby = (given: Surroundings): Dialect => ({
  read: (code) => readOneLiner(code, 'ruby'),
  canonical: (name) => name.replace(/^(?:Kernel|Process)(?:\.|::)/, '').replace(/^(File|FileUtils|IO|Dir)::/, '$1.'),
  library: {
    ...gives.sharedLibrary(),
    '`': does.runsShell,
    'system exec spawn PTY.spawn Open3.capture2 Open3.capture2e Open3.capture3 Open3.popen2 Open3.popen3':
      does.runsEither,
    'IO.popen': does.keepsProcess((site) => does.runsEither({ ...site, args: site.args.slice(0, 1) })),
    fork: does.forks,
    'eval instance_eval': does.evaluates,
    'open File.open File.new': does.opens,
    'File.read File.binread File.readlines File.foreach IO.read IO.readlines IO.foreach Path#read': does.reads,
    'YAML.load_file YAML.safe_load_file JSON.load_file CSV.read CSV.foreach': does.reads,
    'File.write File.binwrite IO.write Path#write': does.writes,
    'File.truncate': does.changes,
    'FileUtils.touch': does.keeping(does.changes),
    'File.chmod': does.onEach(does.keeping(does.changes), 1),
    'File.symlink File.link FileUtils.ln_s FileUtils.ln_sf': does.links,
    'File.delete File.unlink': does.onEach(does.deletes),
    'FileUtils.rm FileUtils.rm_f FileUtils.remove FileUtils.remove_file FileUtils.rmdir': does.deletes,
    'Dir.rmdir Dir.delete Dir.unlink Path#delete Path#unlink': does.deletes,
    'FileUtils.rm_r FileUtils.rm_rf FileUtils.rmtree FileUtils.remove_dir Path#rmtree': does.deletesTree,
    'FileUtils.remove_entry FileUtils.remove_entry_secure': does.deletesTree,
    'FileUtils.cp FileUtils.copy FileUtils.copy_file': does.copies,
    'FileUtils.cp_r': does.copiesTree,
    'File.rename FileUtils.mv FileUtils.move': does.moves,
    'Dir.chdir FileUtils.cd': does.changesFolder,
    'Net::HTTP.get Net::HTTP.get_response Net::HTTP.post Net::HTTP.post_form Net::HTTP.start': does.connects(),
    'URI.open TCPSocket.new TCPSocket.open': does.connects(),
    'URI URI.parse': gives.same,
    'Pathname Pathname.new': gives.typed(gives.same, 'Path'),
    'File.join': gives.joinsPaths,
    'File.expand_path': expandsPath,
    'File.dirname': gives.parent,
    'Dir.home': gives.home,
    'puts print printf p pp': environment.prints,
    ...environment.variablesIn('ENV', given),
    '=ARGV': gives.scriptArguments,
    'STDIN.read $stdin.read': does.readsInput,
    'ENV.fetch': environment.readsVariable,
    'Dir.pwd': gives.constant('.'),
    'Dir.tmpdir': gives.temporaryFolder,
    'Dir.mktmpdir': gives.temporaryName,
    'Dir.glob': gives.globs,
    'format sprintf': gives.formats,
    'Base64.decode64': gives.decodes('base64'),
  },
});
