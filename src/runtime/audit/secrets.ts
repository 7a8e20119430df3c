const REDACTED = '[redacted]';

/** Group 1 of the pattern stays, and group 2 is the secret. Repeats are bounded or cannot backtrack far. */
interface Shape {
  /** The pattern is tried only on text that holds one of these, since compiling them all would take 3 ms. */
  readonly cues: string;
  readonly pattern: () => RegExp;
}

const VALUE = /(\\"[^"]*"?|(?:"(?:\\.|[^"\\])*"?|\$?'[^']*'?)\w*|(?:\\ |"\w+"|'\w+'|[^\s"'&;|<>)])+)/;

const valueAfter = (lead: RegExp): RegExp => new RegExp(`(${lead.source})${VALUE.source}`, `g${lead.flags}`);

const NAME_CUES = 'pass pw secret token credential key auth sig _pat -pat salt otp code=';

/** What comes before a secret, with the programs to which alone it means one. */
const PROGRAM_OPTIONS: Readonly<Record<string, string>> = {
  '-p': 'mysql mariadb 7z',
  '-p ?': 'sshpass login mongo twine useradd usermod cypher-shell',
  '-P ?': 'sqlcmd zip mosquitto ssh-keygen',
  '(?:-a|AUTH) +': 'redis-cli',
  '-w +': 'ldap -password',
  '-[kK] +': 'openssl',
  '-N +': 'ssh-keygen',
  '-b +': 'curl',
};

const shapes = (): Shape[] => [
  { cues: '-----begin', pattern: () => /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(.*?)(?=-----END|$)/gs },
  {
    cues: 'authorization cookie',
    pattern: () => /((?:authorization|cookie)\\?["']?\s?[:=]\s?\\?["']?\s?|--cookie ["']?)([^"'\n\\]+)/gi,
  },
  { cues: 'bearer', pattern: () => /(\bbearer\s)([\w.~+/=-]{8,})/gi },
  { cues: '@', pattern: () => /(:\/\/[^\s/:@]{0,200}:)(?!\d+\/)(\S{1,500})(?=@)/g },
  // A token in the place of the user's name.
  { cues: '@', pattern: () => /(:\/\/)([^\s/:@]{20,200}(?=:[^\s/@]{0,500}@)|(?<!ssh:\/\/)[^\s/:@]{8,200}(?=@))/g },
  { cues: 'hooks', pattern: () => /(hooks\.slack\.com\/\w+\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]+)/g },
  {
    // TOKEN=x, ?api_key=x, "password": "x", X-Api-Key: x, $env:SECRET = 'x'
    cues: NAME_CUES,
    pattern: () =>
      valueAfter(
        /(?:(?:password|secret|token|(?:api|access|private)[_-]?key|_key_)\w{0,30}|pass(?:wd|phrase)?|pwd|credentials?|key|auth|salt|otp|sig(?:nature)?|(?:[_-]pat|(?:\b|_)pw)|[?&]code)(?:\\?["']?\]?(?:=| = | ?: ?(?![/:]))|(?<=_\w+)["'], ?(?=["']))/i,
      ),
  },
  {
    // --password x, -Token x, aws configure set aws_secret_access_key x
    cues: NAME_CUES,
    pattern: () =>
      valueAfter(
        /(?:(?:\s-|\b(?:set|setx|setenv|config) )[\w./:-]{0,60}?(?:pass(?:word|wd|phrase)?|secret|token|(?:api|access|account|private|secret)[_-]?key)(?:-string|-value)?|\s--(?:key|auth|pwd|otp|credentials)|\sauthtoken)(?: |\\\n)+(?![-\\ ])/i,
      ),
  },
  { cues: 'identified password', pattern: () => /(\b(?:identified by|password)\s+)('[^']*'?|\$\$.*?\$\$)/gi },
  {
    cues: 'curl http xh',
    pattern: () => /(\s(?:-[a-z]{0,4}u|--(?:proxy-)?user|--auth|-a)[ =]?["']?[\w.@-]{0,100}:)(?!\d+\s)([^\s"']+)/gi,
  },
  ...Object.entries(PROGRAM_OPTIONS).map(([option, programs]) => ({
    cues: programs.toLowerCase(),
    pattern: () => valueAfter(new RegExp(`(?:${programs.replaceAll(' ', '|')})[^\\n;|&]{0,300}?\\s${option}`)),
  })),
  { cues: 'sqlplus smbclient', pattern: () => /((?:sqlplus|smbclient)[^\n;|&]{0,300}?\s[\w.-]+[/%])([^\s@]+)/g },
  {
    cues: 'vault net htpasswd',
    pattern: () => valueAfter(/(?:vault login|net user \S+|htpasswd -\w*b\w* \S+ \S+) +(?![-/])/),
  },
  { cues: 'securestring', pattern: () => valueAfter(/ConvertTo-SecureString +(?:-\w+ +){0,3}/i) },
  {
    cues: 'secret put-parameter',
    pattern: () => valueAfter(/(?:secret|put-parameter)[^\n;|&]{0,300}?\s(?:-b|--body|--value)[ =]/),
  },
  { cues: '--from-literal', pattern: () => valueAfter(/--from-literal[ =]["']?[\w.-]+=/) },
  {
    // Tokens that announce themselves.
    cues: 'gh github_pat_ glpat- sk- k_live k_test xox npm_ pypi- hf_ aiza ya29. sg. hvs. eyj akia asia',
    pattern: () =>
      /(\b)((?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(?:live|test)_|xox[a-z]-|pypi-|AIza|ya29\.|SG\.|hvs\.|eyJ)[\w.-]{16,}|(?:npm|hf)_[A-Za-z\d]{30,}|A[KS]IA[A-Z\d]{16})/g,
  },
  {
    // Long and random: mixed case with digits, or hexadecimal that is not a commit's 40 digits.
    cues: '0 1 2 3 4 5 6 7 8 9',
    pattern: () =>
      /(^|[^\w+])((?=[\w+]{24})(?=[\w+]*\d)(?=[\w+]*[a-z])(?=[\w+]*[A-Z])[A-Za-z\d+]{24}[\w+/=-]*|[a-f\d]{41,}|[a-f\d]{32}\b)/g,
  },
];

/** `$TOKEN` names a secret and shows none. Group 1 is the variable. */
const REFERENCE = /^"?\$(?:env:)?\{?(\w+)\}?"?$|^"?\$\(/;

/**
 * Gives a function that blanks secrets. It remembers those that it has met, since a rule's message may quote a
 * password without the option that gave it away.
 */
export function secretRemover(): (text: string) => string {
  const met = new Set<string>();
  const variables = new Set<string>();

  function blank(whole: string, kept: string, secret: string): string {
    const [reference, variable] = REFERENCE.exec(secret) ?? [];
    if (variable) variables.add(variable);
    if (reference) return whole;
    const bare = secret.replace(/^\\?["']|\\?["']$/g, '');
    if (bare.length >= 6 && !REDACTED.includes(bare) && !bare.includes(REDACTED)) met.add(bare);
    return kept + REDACTED;
  }

  return (text) => {
    const earlier = [...met];
    const lower = text.toLowerCase();
    const blanked = shapes()
      .filter(({ cues }) => cues.split(' ').some((cue) => lower.includes(cue)))
      .reduce((rest, { pattern }) => rest.replace(pattern(), blank), text);
    // `P=x; mysql -p$P` gives the secret away by where the variable is used.
    const assignments = [...variables].map((name) => valueAfter(new RegExp(`\\b${name}(?:=| = )`)));
    const unassigned = assignments.reduce((rest, pattern) => rest.replace(pattern, blank), blanked);
    return earlier.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), unassigned);
  };
}
