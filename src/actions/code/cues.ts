/** Whether a script on disk names anything that could count. Most do not, which saves loading a grammar. */
export const mayAct = (language: 'python' | 'javascript', code: string): boolean =>
  [...CUES[language], ...SHARED].some((cues) => cues.every((cue) => cue.test(code)));

/** Each row lists what has to be there together. */
type Cues = readonly (readonly RegExp[])[];

const SHARED: Cues = [
  [
    /\b(?:drop\s+\w|truncate\s|delete\s+from\s|update\s+\S+\s+set\s)/i,
    /\.\$?(?:exec|query|sql|run|prepare|raw|unsafe)/,
  ],
  [/\b(?:requests|httpx|aiohttp|urllib3?|fetch|axios|https?\.(?:get|request))\b/, /:\/\//],
  [
    /\b(?:p?print|console\.\w+|std(?:out|err)\.write)\(/,
    /\.env\b(?![.[])|\benviron\b(?![.[])|(?:environ|env\b|getenv).{0,40}(?:KEY|TOKEN|SECRET|PASS|_URL)|\.(?:ssh|aws|pem|key|netrc|npmrc)['"/]|credentials|secrets?\./,
  ],
];

const CUES: Readonly<Record<'python' | 'javascript', Cues>> = {
  python: [
    [/\b(?:subprocess|shutil|pexpect|send2trash|create_subprocess_\w+|from os import|import os as)\b/],
    [/\bos\.(?:system|popen|exec|spawn|remove|rename|replace|truncate|ch(?:mod|own)|(?:sym)?link)/],
    [
      /\.(?:unlink|rmdir|write_text|write_bytes|extractall|to_(?:csv|json|excel|parquet|pickle))\(|(?<![.\w])(?:exec|eval)\(/,
    ],
    [/\bpathlib\b/, /\.(?:rename|replace|chmod|symlink_to)\(/],
    [/\bopen\(/, /['"](?:[wax][bt+]{0,2}|r[bt]?\+b?)['"]/],
  ],
  javascript: [
    [/\b(?:child_process|shelljs|execa|zx|rimraf|Deno\.|Bun\.|eval\()|['"]bun['"]/],
    [
      /\bfs\b/,
      /\b(?:rm|rmdir|unlink|remove|emptyDir|(?:write|append|output|copy)File|writeJson|createWriteStream|truncate|cp|copy|rename|move|chmod|symlink|open)(?:Sync)?\b/,
    ],
  ],
};
