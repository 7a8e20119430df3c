import { expect, test } from 'vitest';
import { loadPolicy } from '../../src/policy/load.ts';
import { withFiles } from '../support/policy.ts';

function problemsIn(files) {
  try {
    withFiles(typeof files === 'string' || Buffer.isBuffer(files) ? { 'p.yaml': files } : files, (folder) =>
      loadPolicy(folder, { higherRules: () => [] }),
    );
    return [];
  } catch (error) {
    if (!error.problems) throw error;
    return error.problems.map(({ line, column, message }) => `${line}:${column} ${message}`);
  }
}

const rule = (lines) => `rules:\n  - id: r\n    decision: deny\n    ${lines.replaceAll('\n', '\n    ')}\n`;

test.each([
  ['comand: rm', '4:5 unknown key "comand". Did you mean "command"?'],
  ['command:', '4:5 "command" is empty'],
  ['command: ""', '4:14 "command" is empty'],
  ['command: []', '4:14 "command" is empty'],
  ['command: [rm, 3]', '4:19 "command" must be text, not 3'],
  ['command: git push | merge', '4:14 "|" means "either"'],
  ['command: make && rm', '4:14 a pattern matches one command'],
  ['command: time make', '4:14 "time" belongs to the shell'],
  ['command: echo $TOKEN', '4:14 a pattern sees words after the shell has expanded them'],
  ['command: make 2>/dev/null', '4:14 2>/dev/null is a redirect'],
  ['content: /secret/i', '4:14 write the regular expression without slashes: (?i)secret'],
  ['command: rm\nexcept: { command: rm }', '5:5 `except` covers all that the rule matches'],
  ['connects: a.example\nexcept: { connects: "*" }', '5:5 `except` covers all that the rule matches'],
  ['command: git push.*--force', '4:14 a pattern is no regular expression'],
  ['command: rm\\s+-rf', '4:14 a pattern is no regular expression'],
  ['command: lists.tools install', '4:14 a list stands for whole patterns'],
  ['reads: "*.{pem,key"', '4:12 a brace is never closed'],
  ['when: mode = "bypass"', '4:11 unknown mode "bypass". Did you mean "bypassPermissions"?'],
  ['when: tool in ["Read", "bash"]', '4:11 unknown tool "bash". Did you mean "Bash"?'],
  ['touches: a\nwhen: file.access != "reads"', '5:11 unknown file.access "reads". Did you mean "read"?'],
  ['command: rm\nwhen: input.timout > 1', '5:11 unknown field "timout". Did you mean "timeout"?'],
  ['tool: Write\nwhen: input.path = "a"', '5:11 unknown field "path". Did you mean "file_path"?'],
  ['tool: Read\nwhen: command.program = "a"', '5:5 Read runs no command'],
  ['when: $glob(git.branch)', '4:11 $glob takes a text and its globs'],
  ['when: $glob(git.branch, lists.nope)', '4:11 unknown list "nope"'],
  ['command: rm\nreason: "{{ host }} is bad."', '5:5 `host` and `url` are those that the rule matched'],
  ['command: rm\nexcept: { when: file.exists }', '5:5 `file` is the file that the rule matched'],
  ['command: rm\nunresolved: pass\nwhen: env.CI', '6:5 the condition never gives true or false'],
  ['command: rm\nunresolved: pass\nwhen: $count(command.operands)', '6:5 the condition never gives true or false'],
  ['command: rm\nexcept: { when: env.CI }', '5:5 the condition never gives true or false'],
  ['command: A=1 make', '4:14 a pattern starts with the program'],
  ['command: Bash(rm *)', '4:14 a pattern reads like the command'],
  ['command: git psuh', '4:14 git has no "psuh". Did you mean "push"?'],
  ['command: git push --froce', '4:14 git has no "--froce". Did you mean "--force"?'],
  ['command: git push –force', '4:14 this holds U+2013'],
  ['command: echo "a', '4:14 a quote is never closed'],
  ['reads: *.pem', '4:12 YAML reads *.pem as an alias'],
  ['reads: ~', '4:5 "reads" is empty'],
  ['reads: /etc/passwd', '4:12 a single leading "/" is ambiguous. Write "//etc/passwd"'],
  ['reads: "!src/**"', '4:12 a glob cannot be negated'],
  ['reads: ../x', '4:12 a path cannot hold ".."'],
  ['reads: $HOME/x', '4:12 a path can start with'],
  ['reads: src\\a.ts', '4:12 paths use forward slashes'],
  ['reads: C:/x', '4:12 a path takes no drive letter'],
  ['reads: a, b', '4:12 to give several paths, write a list'],
  ['reads: lists.nope', '4:12 unknown list "nope"'],
  ['reads: a\nwrites: b', '5:5 "reads" and "writes" cannot stand together'],
  ['connects: https://a.example/x', '4:15 `connects` takes host names alone'],
  ['connects: a.example:443', '4:15 `connects` takes host names alone'],
  ['content: (?=a)', '4:14 error parsing regexp'],
  ['via: sudoo', '4:10 unknown wrapper "sudoo". Did you mean "sudo"?'],
  ['via: [ssh, dokcer exec]', '4:16 unknown wrapper "dokcer". Did you mean "docker"?'],
  ['via: fork-lop', '4:10 unknown wrapper "fork-lop". Did you mean "fork-loop"?'],
  ['tool: bash', '4:11 unknown tool "bash". Did you mean "Bash"?'],
  ['tool: mcp__github', '4:11 this names a server'],
  ['tool: mcp__.*', '4:11 tool names are globs'],
  ['tool: Read\ncommand: rm', '5:5 "command" never holds for Read'],
  ['tool: Read\nwrites: a', '5:5 "writes" never holds for Read'],
  ['readonly: true\ndeletes: a', '4:5 a step that only looks never deletes'],
  ['when: ! attended', '4:13 YAML reads a leading "!" as a tag'],
  ['when: git.brnch = "main"', '4:11 unknown fact "git.brnch". Did you mean "git.branch"?'],
  ['when: git.branch = main', '4:11 unknown fact "main"'],
  ['when: git.branch == "main"', '4:11 the condition is not valid JSONata'],
  ['when: $contians(mode, "a")', '4:11 unknown function or variable $contians. Did you mean "$contains"?'],
  ['when: $eval("true")', '4:11 $eval is not available'],
  ['when: $lookup($, "git")', '4:11 name the facts that the condition needs'],
  ['when: file.exists', '4:5 `file` is the file that the rule matched'],
  ['command: rm\nreason: "{{ gti.branch }}"', '5:13 unknown fact "gti.branch". Did you mean "git"?'],
  ['command: rm\nexcept: {}', '5:13 "except" holds no matcher'],
  ['command: rm\nexcept: { raeds: a }', '5:15 unknown key "raeds". Did you mean "reads"?'],
  ['command: rm\nrewrite: { add: -i }', '5:5 a denied call is not rewritten'],
  ['command: rm\ncommand: mv', '5:5 this key is given twice'],
  ['reason: None', '2:5 the rule has no matcher'],
])('%j is an error', (lines, message) => {
  expect(problemsIn(rule(lines))).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['rules: [{ id: r, command: rm, decision: block }]', '1:41 "decision" cannot be "block". Use one of: deny, defer'],
  ['rules: [{ id: r, command: rm }]', '1:11 the rule does nothing'],
  ['rules: [{ command: rm, decision: ask }]', '1:9 "id" is missing'],
  ['rules: [{ id: r, command: rm, decision: ask, interrupt: true }]', '1:46 `interrupt` needs `decision: deny`'],
  ['rules: [{ id: r, tool: Write, rewrite: { add: x } }]', '1:31 editing a command needs a `command` matcher'],
  [
    'rules: [{ id: r, command: a, rewrite: { add: "{{ git.branch }}" } }]',
    '1:30 a rewrite inserts its words as they are',
  ],
  ['rules: [{ id: r, command: a, rewrite: { prefix: "cd b &&" } }]', '1:30 a rewrite inserts words, and would quote'],
  [
    'extends: git\nexceptions: [{ rule: git/reset-hard, when: env.CI }]',
    '2:44 the condition never gives true or false',
  ],
  ['version: 2', '1:10 "version" cannot be 2'],
  [
    'extends: recomended',
    '1:10 "recomended" is no shipped pack, file or installed npm package. Did you mean "recommended"?',
  ],
  ['extends: [./gone.yaml]', '1:11 there is nothing at'],
  [
    'extends: git\nexceptions: [{ rule: git/reset-hrad }]',
    '2:22 this policy has no rule "git/reset-hrad". Did you mean "git/reset-hard"?',
  ],
  [
    'extends: git\nrules: [{ id: git/reset-hard, command: a, decision: ask }]',
    '2:15 the id "git/reset-hard" is already used at hookrail:git',
  ],
  ['extends: git\nexceptions: [{ rule: git/reset-hard, expires: 30/06/2027 }]', '2:47 "expires" must be a day'],
  ['rules: []\n---\nrules: []', '2:1 a second YAML document'],
  ['```yaml\nrules: []\n```', "1:1 this is Markdown's code fence"],
  ['rules:\n\t- id: a\n\t  command: b', '2:1 YAML does not allow tabs'],
  ['version:\u00A01\nrules: []', '1:9 this only looks like a space'],
  ['', '1:1 the file is empty'],
  ['- id: r', '1:1 the file must be a map, not a list'],
  [Buffer.from('\uFEFFrules: []', 'utf16le'), '1:1 this is not UTF-8 text'],
  [{ 'a.yaml': '', 'b.yaml.txt': '' }, '1:1 b.yaml.txt would not be loaded'],
  [{ 'notes.md': '' }, '1:1 the folder holds no .yaml file'],
])('%j is an error', (files, message) => {
  expect(problemsIn(files)).toEqual([expect.stringContaining(message)]);
});

test("all of a file's errors come at once, those of shape and those of meaning", () => {
  const yaml = `${rule('decison: ask\nreads: /a\nwhen: mdoe')}  - { id: r, tool: bash, decision: ask }\ndefualt: ask\n`;
  expect(problemsIn(yaml).map((each) => each.split(' ')[0])).toEqual(['4:5', '5:12', '6:11', '7:11', '7:20', '8:1']);
});

test.each([
  'when: input.items[amount > 3].amount > 1 and $count(command.operands[$ = "x"]) = 0',
  'when: ($limit := 3; $count($filter(input.a, function($each) { $each > $limit })) > 0)',
  'when: $contains($$.git.branch, /^rel/i) and env.CI = "true"',
  'command: git some-extension --of-my-own',
  'tool: SomeFutureTool',
  'when: mode = "someFutureMode" or git.branch ~> $glob("a")',
  'tool: [Write, mcp__a__b]\nwhen: input.path = "a"',
  'command: rm .*.swp a.*',
  'via: [docker exec, Start-Process, sud*, project-edit]',
  "command: grep '$TOKEN'",
  'command: Remove-Item -Confirm:$false',
  'command: rm\nunresolved: pass\nwhen: git.linkedWorktree',
  'reads: app/\\[id\\]/**',
])('%j is no error', (lines) => {
  expect(problemsIn(rule(lines))).toEqual([]);
});

test.each([
  ['patterns: { A: "a(?=b)" }', 'RE2 has no look-around'],
  ['patterns: { "a]": b }', 'a name is up to 64 letters'],
  ['exceptTools: [mcp__vault]', 'this names a server'],
  ['exceptPaths: [/fixtures]', 'a single leading "/" is ambiguous'],
])('mask: %s', (setting, message) => {
  expect(problemsIn(`mask:\n  ${setting}\n`)).toEqual([expect.stringMatching(new RegExp(`^2:.*${message}`))]);
});
