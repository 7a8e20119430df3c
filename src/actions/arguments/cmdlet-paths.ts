import type { Traits } from '../../model/program.ts';
import type { Word } from '../../model/step.ts';
import { ANY, BELOW } from '../../model/text.ts';
import { folderOf, globOf, holesFor, isProviderPath, narrowed, wildcardWord } from '../../shell/powershell/paths.ts';
import type { GivenOption } from './dialect.ts';

const PATH_ROLES: Traits = ['name', 'read', 'write', 'delete', 'output', 'copy', 'move', 'destination', 'into'];

export const takesPath = ({ data }: Pick<GivenOption, 'data'>): boolean =>
  PATH_ROLES.some((role) => data?.is?.includes(role));

type Meaning = readonly [role: Traits, value: Word];

/** What a cmdlet's path parameters mean depends on each other, and on the drive. */
export function asPaths(options: GivenOption[]): GivenOption[] {
  if (!options.some(takesPath)) return options;
  const values = (...names: string[]): Word[] =>
    options.flatMap(({ name, value }) => (names.includes(name) && value) || []);
  const [main] = values('-Path');
  const type = values('-ItemType')[0]?.text.toLowerCase() ?? '';
  const links = values('-Value').length > 0 && /^[shj]/.test(type);
  const named = options.some((option) => option.name === '-Name' && takesPath(option));
  const filters = values('-Filter', '-Include');
  const recursive = options.some(({ name }) => name === '-Recurse');

  function meaningsOf(name: string, given: Traits, value: Word): Meaning[] {
    if (isProviderPath(name === '-Path' || !main ? value.text : main.text)) return [[['value'], value]];
    const role: Traits = links ? ['destination', 'onto'] : type.startsWith('d') ? [...given, 'folder'] : given;
    const within = (folder: string): Word => ({
      text: folder ? `${folder}/${value.text}` : value.text,
      from: value.from,
    });
    if (name === '-NewName' && main && !/[\\/]/.test(value.text))
      return [[role, within(folderOf(holesFor(globOf(main))))]];
    if (name === '-Name' && main) return [[role, within(main.text)]];
    const path = onFileSystem(value);
    if (name !== '-Path' || role.includes('name')) return [[role, path]];
    if (named) return [[['name'], path]];
    const paths = filters.length > 0 ? filters.map(({ text }) => narrowed(path, text, recursive)) : [path];
    return paths.map((each) => withDepth(role, each));
  }

  return options.flatMap((option) => {
    const { name, value, data } = option;
    if (!value || !data) return option;
    if (links && name === '-Value') return { ...option, data: { ...data, is: ['link'] } };
    if (!takesPath(option)) return option;
    return meaningsOf(name, data.is ?? [], value).map(([is, word]) => ({
      ...option,
      value: word,
      data: { ...data, is },
    }));
  });
}

/** A drive that is not a letter is one that `New-PSDrive` has put somewhere. */
function onFileSystem(value: Word): Word {
  if (value.text.indexOf(':') < 2) return value;
  const text = value.text.replace(/^([\w.]+\\)?FileSystem::/i, '').replace(/^\w{2,}:(?=$|\\|\/(?!\/))/, ANY);
  return text === value.text ? value : wildcardWord({ text, from: value.from });
}

/** To read or delete what a recursive listing found is a recursive access, with or without `-Recurse`. */
function withDepth(role: Traits, path: Word): Meaning {
  const { text, glob = '', from } = path;
  const folder = glob.endsWith('/**/*') ? glob.slice(0, -'**/*'.length) : undefined;
  if (folder && role.includes('read')) return [[...role, 'recursive'], { text: holesFor(folder), from }];
  if (!role.includes('delete') || !(text.includes(BELOW) || glob.includes('**'))) return [role, path];
  return [[...role, 'recursive'], folder ? { text: `${folder}*`, glob: `${folder}*`, from } : path];
}
