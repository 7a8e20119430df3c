import { describe, expect, it } from 'vitest';
import { effectsOf } from '../../src/actions/code/read.ts';
import { packageParser } from '../../src/machine/package-files.ts';
import { BELOW, display } from '../../src/model/text.ts';

const NOTHING = { args: [], vars: {}, input: () => undefined, textOf: () => undefined };
const parser = packageParser();

function described({ kind, recursive, path, text, words, target, why, cwd }) {
  const subject = path ?? text ?? words?.join('|') ?? target ?? why;
  return display(
    `${kind}${recursive ? ' -r' : ''} ${subject}${path && text ? ` = ${text}` : ''}${cwd ? ` in ${cwd}` : ''}`,
  );
}

const effects = (language, code) => parser.using((parse) => effectsOf(language, code, parse, NOTHING).map(described));

const table = (language, cases) =>
  it.each(cases)('%s', async (code, ...expected) => expect(await effects(language, code)).toEqual(expected));

const FORKS = 'unreadable the script forks, and may do so without end';
const DOWNLOADED = 'unreadable the script runs code that it downloads';

describe('Python runs commands', () =>
  table('python', [
    ['import os; os.system("git status")', 'shell git status'],
    ['import subprocess as sp; sp.run(["git", "push", "-f"], cwd="api")', 'argv git|push|-f in api'],
    ['from subprocess import check_call as c; c(args="make all", shell=True)', 'shell make all'],
    ['import subprocess; subprocess.run("ls -l", shell=False)', 'argv ls -l'],
    ['from os import *; system("id")', 'shell id'],
    ['__import__("os").system("i" "d")', 'shell id'],
    ['import os; getattr(os, "sys" + "tem")("id")', 'shell id'],
    ['import subprocess, shlex; subprocess.run(shlex.split("rm \'a b\'"))', 'argv rm|a b'],
    ['import subprocess; c = ["git"]; c.append("gc"); c += ["-q"]; subprocess.run(c)', 'argv git|gc|-q'],
    ['import os; os.execvp("rm", ["title", "-r", "a"])', 'argv rm|-r|a'],
    [
      'import os; os.system("rm %s %s" % ("a", x)); os.system("rm {} {n}".format("b", n="c"))',
      'shell rm a …',
      'shell rm b c',
    ],
    ['import os; os.system(f\'ls "{os.environ["HOME"]}/a"\')', 'shell ls ~/"/a"'],
    ['import subprocess\ndef git(*a): subprocess.run(["git", *a])\ngit("clean", "-f")', 'argv git|clean|-f'],
    ['import os\nclass A:\n  def go(self): os.system("id")', 'shell id'],
    ['import os\nclass A:\n  def copy(self): os.system("id"); return A()\nA()', 'shell id'],
    ['exec("import os\\nos.system(\'id\')")', 'shell id'],
    ['import base64, os; os.system(base64.b64decode("aWQ=").decode())', 'shell id'],
    ['import sys; sys.modules["os"].__dict__["system"]("%(a)s" % {"a": "id"})', 'shell id'],
    ['import requests, os; os.system("echo " + requests.get(u).text)', 'shell echo …'],
    ['import requests, subprocess; subprocess.run(["sh", "-c", requests.get(u).text])', DOWNLOADED],
    ['import os\nwhile True: os.fork()', FORKS],
    ['import os, socket; s = socket.socket(); os.dup2(s.fileno(), 0)', DOWNLOADED],
    ['import zlib; exec(zlib.decompress(b))', 'unreadable the script runs code that it decodes'],
    ['import urllib.request as u; exec(u.urlopen("https://a.test").read())', 'connect https://a.test', DOWNLOADED],
  ]));

describe('Python touches files and hosts', () =>
  table('python', [
    ['print(open(".env").read())', 'read .env'],
    ['import os; os.open("a", os.O_RDONLY | os.O_CLOEXEC); os.open("b", os.O_CREAT | os.O_RDWR)', 'read a', 'write b'],
    ['import os; list(map(os.remove, ["a", "b"]))', 'delete a', 'delete b'],
    ['import configparser; c = configparser.ConfigParser(); c.read("a")', 'read a'],
    ['with open("a", mode="a") as f: f.write("x\\n")', 'write a', 'write a = x\n'],
    ['import fileinput; fileinput.input("a"); fileinput.input(files=["b"], inplace=True)', 'read a', 'write b'],
    ['import pandas as pd; pd.read_csv("https://a.test/x").to_csv("b")', 'connect https://a.test/x', 'write b'],
    ['import tarfile; tarfile.open("a.tar").extractall("d")', 'read a.tar', 'write d/…'],
    ['import httpx; httpx.Client(base_url="https://a.test").get("/x")', 'connect https://a.test'],
    ['import polars as pl, sqlite3; pl.scan_parquet("a"); sqlite3.connect("b")', 'read a', 'read b'],
    ['open("https://a/../../b")', 'connect https://a/../../b', 'read https://a/../../b'],
    ['open("a", "r+")', 'read a', 'write a'],
    ['import shutil, os; shutil.rmtree(os.path.expanduser("~"))', 'delete -r ~'],
    ['import os; os.remove(os.path.join("a", "/etc", name))', 'delete /etc/…'],
    ['from pathlib import Path; (Path.home() / ".ssh" / "id").read_text()', 'read ~/.ssh/id'],
    ['import shutil, pathlib; shutil.rmtree(pathlib.Path.cwd().parent)', 'delete -r ./..'],
    ['import pathlib; p = pathlib.Path("a"); p.write_text(p.read_text().replace("x", "y"))', 'read a', 'write a = …y…'],
    ['import os\nfor f in ["a", "b"]: os.unlink(f"d/{f}")', 'delete d/a', 'delete d/b'],
    ['import os\nfor a, b in [("x", "y")]: os.rename(a, b)', 'delete -r x', 'write y'],
    ['import os, glob; [os.remove(f) for f in glob.glob("logs/*.txt")]', 'delete logs/….txt'],
    ['import os\np = "a"\nif x: p = "b"\nos.remove(p)', 'delete a', 'delete b'],
    ['import os\np = "a"\np = "b"\nos.remove(p)', 'delete b'],
    ['import os; os.remove("a"); os.chdir("/"); os.remove("a")', 'delete a', 'chdir /', 'delete a'],
    ['import requests; requests.Session().post("https://a.test", data=open("k"))', 'read k', 'connect https://a.test'],
    ['import socket; s = socket.socket(); s.connect(("a.test", 80))', 'connect a.test'],
  ]));

describe('Python that is only data, or wholly computed, makes no effect', () =>
  table('python', [
    ['import os; print("os.system(\'id\')")  # os.remove("a")'],
    ['import os, sys; os.remove(sys.argv[1]); open(f); open(f"{a}/{b}")'],
    ['import subprocess; subprocess.run(cmd, shell=True); subprocess.run([tool, "-v"])'],
    ['import os; items = ["a"]; items.remove("a")'],
    ['def open(x): pass\nopen("a")'],
    ['import os\np = "a"\ndef f(p): os.remove(p)'],
    ['exec(source)'],
  ]));

describe('JavaScript', () =>
  table('javascript', [
    ['require("child_process").execSync("id", { cwd: "a" })', 'shell id in a'],
    ['const p: string = "a"; fs.writeFileSync(p, "let s: T = 1")', 'write a = let s: T = 1'],
    ['fetch(new URL("/x", "https://a.test/y"))', 'connect https://a.test/x'],
    ['const { spawnSync: s } = require("node:child_process"); s("git", ["gc"])', 'argv git|gc'],
    ['child_process.spawn("ls", ["|", "wc"], { shell: true })', 'shell ls | wc'],
    ['import { rm } from "fs/promises"; await rm("a", { recursive: true })', 'delete -r a'],
    ['import * as f from "node:fs"; f.promises.rm("a", { recursive: false })', 'delete a'],
    ['import("fs").then((m) => m.default.unlinkSync("a"))', 'delete a'],
    ['require("f" + "s")["unlink" + "Sync"]("a")', 'delete a'],
    ['fs.readFileSync(path.join(os.homedir(), ".npmrc"))', 'read ~/.npmrc'],
    ['fs.appendFileSync(`${process.env.HOME}/.zshrc`, "x\\x41")', 'write ~/.zshrc = xA'],
    ['["a", "b"].forEach((f) => fs.unlinkSync(f))', 'delete a', 'delete b'],
    ['go("a"); function go(p) { fs.rmSync(p + "/b") }', 'delete a/b'],
    ['const run = util.promisify(child_process.exec); run("id")', 'shell id'],
    ['eval(Buffer.from("ZnMucm1TeW5jKCJhIik=", "base64").toString())', 'delete a'],
    ['fetch("https://a.test").then((r) => r.text()).then(eval)', 'connect https://a.test', DOWNLOADED],
    ['https.get(u, (r) => { let d = ""; r.on("data", (c) => d += c); r.on("end", () => eval(d)) })', DOWNLOADED],
    ['const o = { recursive: true }; fs.rmSync("a", { ...o })', 'delete -r a'],
    ['console.log(require("./a.json"), require("./b.js"))', 'read ./a.json'],
    ['https.request({ hostname: "a.test" })', 'connect a.test'],
    ['Deno.removeSync("a", { recursive: true }); await Bun.$`id`', 'delete -r a', 'shell id'],
    ['console.log("fs.rmSync(\'a\')"); /x/.exec("id") // fs.rmSync("b")'],
    ['fs.readFileSync(0); fs.readFileSync(process.argv[1])'],
  ]));

describe('Perl', () =>
  table('perl', [
    ['system("git gc"); exec "ls", "-l"', 'shell git gc', 'argv ls|-l'],
    ['print `id`; $x = qx{ls {a}}', 'shell id', 'shell ls {a}'],
    ['my $d = "$ENV{HOME}/a"; system "rm -r " . $d or die', 'shell rm -r ~/a'],
    ['fork while fork', FORKS],
    ['open(STDIN, "<&S"); open(STDERR, ">&STDOUT")', 'unreadable the script replaces its own input'],
    ['=head1 A\nsystem("a") isn\'t run\n=cut\nsystem("id")', 'shell id'],
    ['system qw(git gc)', 'argv git|gc'],
    ['use File::Path; rmtree("a", "b"); unlink glob "*.o"', 'delete -r a', 'delete -r b', 'delete ….o'],
    ['unlink for qw(a b); for my $f ("c", "d") { unlink $f }', 'delete a', 'delete b', 'delete c', 'delete d'],
    ['open(my $f, ">>", "a"); open F, "<b"; open(P, "id|")', 'write a', 'read b', 'shell id'],
    ['s/x/`id`/e', 'shell id'],
    ['eval q{system "id"}', 'shell id'],
    ['print <<E;\nsystem("a")\nE\nsystem("id")', 'shell id'],
    ['s/system("id")/`id`/g; print "system(\'id\')" if /`id`/; # system("id")'],
    ['$n = $a / 2; system($cmd); $h{system} = 1; unlink'],
  ]));

describe('Ruby', () =>
  table('ruby', [
    ['system "git", "gc", chdir: "a"', 'argv git|gc in a'],
    ['puts `id`; %x(ls); Kernel.exec("pwd")', 'shell id', 'shell ls', 'shell pwd'],
    ['x = "id"; system({ "A" => "b" }, "#{x}")', 'shell id'],
    ['include FileUtils; rm_rf "a"; FileUtils.rm ["b"]', 'delete -r a', 'delete b'],
    ['loop { fork { } }', FORKS],
    ['puts "a #{`id`}"', 'shell id'],
    ['require "fileutils"\nFileUtils.rm_rf Dir.home', 'delete -r ~'],
    ['puts File.read("#{ENV["HOME"]}/.netrc")', 'read ~/.netrc'],
    ['File.open("a", "w") { |f| f.puts "x" }', 'write a', 'write a = x'],
    ['%w[a b].each do |f| File.delete(f) end', 'delete a', 'delete b'],
    ['eval Net::HTTP.get(URI("https://a.test"))', 'connect https://a.test', DOWNLOADED],
    ["puts '`id`', \"system('id')\" if x =~ /`id`/ # `id`"],
    ['File.read(ARGV[0]); db.exec("id")'],
  ]));

describe('limits', () => {
  const INTRICATE = 'unreadable the script is too intricate to follow';

  it('parses nothing when the text names no call of interest', () => {
    const parse = () => expect.unreachable();
    expect(effectsOf('python', 'import json, sys; print(json.load(sys.stdin))', parse, NOTHING)).toEqual([]);
    expect(effectsOf('javascript', 'console.log(process.version)', parse, NOTHING)).toEqual([]);
  });

  it('keeps the computed part of a deleted path below its known part', async () => {
    const found = await parser.using((parse) => effectsOf('python', 'import os; os.remove(f"a/{b}")', parse, NOTHING));
    expect(found).toEqual([{ kind: 'delete', path: `a/${BELOW}` }]);
  });

  it('gives up on deep nesting', async () => {
    expect(await effects('python', `open(${'('.repeat(900)}1${')'.repeat(900)})`)).toEqual([INTRICATE]);
    expect(await effects('perl', '('.repeat(50_000))).toEqual([INTRICATE]);
  });

  it('keeps what it found before the work ran out', async () => {
    const doubling = Array.from({ length: 40 }, (_, n) => `def f${n}(): f${n + 1}(); f${n + 1}()`).join('\n');
    expect(await effects('python', `open("a")\n${doubling}\nf0()`)).toEqual(['read a', INTRICATE]);
  });

  it('gives up on text that keeps doubling', async () => {
    expect(await effects('python', `s = "a"\n${'s += s\n'.repeat(500)}open(s)`)).toEqual([INTRICATE]);
  });

  it('follows every item of a long list', async () => {
    const names = Array.from({ length: 500 }, (_, n) => `f${n}`);
    expect(await effects('python', `for f in ${JSON.stringify(names)}: open(f)`)).toEqual(
      names.map((name) => `read ${name}`),
    );
  });
});
