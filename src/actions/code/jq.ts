import { isKnown } from '../../model/text.ts';
import type { FilterReading } from './effect.ts';

/** The keywords and functions of jq and yq that work on their input alone. */
const PURE = `
  if then elif else end as and or not reduce foreach try catch label break true false null empty error
  length utf8bytelength keys keys_unsorted values has in inside contains type select map map_values recurse walk
  path paths leaf_paths getpath setpath delpaths del pick omit to_entries from_entries with_entries add any all
  range first last nth limit skip until while repeat isempty input inputs input_filename input_line_number debug
  flatten reverse sort sort_by group_by unique unique_by min max min_by max_by transpose combinations index rindex
  indices arrays objects iterables booleans numbers strings nulls scalars tostring tonumber toarray tojson fromjson
  tostream fromstream truncate_stream ascii_downcase ascii_upcase explode implode split splits join ltrimstr rtrimstr
  trim ltrim rtrim startswith endswith test match capture scan sub gsub floor ceil round sqrt pow log log2 log10 exp
  abs fabs infinite nan isnan now todate fromdate todateiso8601 fromdateiso8601 strftime strflocaltime strptime
  mktime gmtime localtime halt halt_error IN INDEX
  tag kind key parent style anchor alias line column filename filter sort_keys upcase downcase to_json from_json
  to_yaml from_yaml to_string to_number document_index documentIndex di file_index fileIndex fi ireduce comments
  line_comment head_comment foot_comment split_doc with`;

/** Names that lead to the environment, files or programs. yq would run one even as an object's key. */
const REACHES = /env|load|eval|system|import|include|module/i;

/** yq lets a field's name hold a quote, so what looks like a string may be code. */
const YQ_CALL = /envsubst|(?:env|load\w{0,10}|eval|system)\s*\(/;

/** yq takes a file in the place of its expression. */
const DATA_FILE = /^(?!env\b)[\w./-]+\.(?:ya?ml|json|toml|xml)$/;

const TOKEN = /\s+|\.\.|[.$@][A-Za-z_]\w*|\d+(?:\.\d+)?(?:e\d+)?|[A-Za-z_]\w*|[-+*/%=!<>|,.:;?()[\]{}"]/y;
const STRING_PART = /(?:[^"\\]|\\[^(])*(?:"|\\\()/y;

/** A jq or yq program has no effects that are followed: it is made of known parts, or it is not recognised. */
export const readJq = (program: string): FilterReading => ({
  effects: [],
  recognised: isKnown(program) && (DATA_FILE.test(program) || isPure(program)),
});

function isPure(program: string): boolean {
  if (YQ_CALL.test(program) || program.endsWith('.yq')) return false;
  const pure = PURE.split(/\s+/);
  /** The open brackets. A quote stands for a string's `\(`. */
  const open: string[] = [];
  let at = 0;
  const take = (form: RegExp): string | undefined => {
    form.lastIndex = at;
    const text = form.exec(program)?.[0];
    at += text?.length ?? 0;
    return text;
  };

  for (let before = ''; at < program.length; ) {
    const token = take(TOKEN);
    if (token === undefined || token === '$ENV') return false;
    if (token.trim() === '') continue;
    if ('([{'.includes(token)) open.push(token);
    else if (token === '"' || (')]}'.includes(token) && open.pop() === '"')) {
      const part = take(STRING_PART);
      if (part === undefined) return false;
      if (part.endsWith('(')) open.push('"');
    } else if (/^[A-Za-z_]/.test(token) && !pure.includes(token)) {
      const isKey = open.at(-1) === '{' && (before === '{' || before === ',');
      // For yq, `.runs-on` is one field.
      const endsField = /\w-$/.test(program.slice(0, at - token.length).slice(-2));
      if (!(isKey || endsField) || REACHES.test(token) || program[at] === '(') return false;
    }
    before = token;
  }
  return open.length === 0;
}
