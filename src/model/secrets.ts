import { FRESH } from './text.ts';

/** The one definition of a secret: by the name that it goes under, and by its own format. */

/** In `expands`, it stands for every name that `isSecretVariable` accepts. In `content`, for any live token or secret value. */
export const SECRET_VARIABLES = '$SECRETS';

/** In `content`, it stands for a mask that took a secret's place in a tool's output. */
export const MASKS = '$MASKS';

/** `apiKey`, `X-Api-Key` and `API_KEY_2` are all `api_key`. */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z]+/g, '_')
    .replace(/^_|_$/g, '');

/** These make a secret wherever they stand in a name, and run together with what precedes them: `PGPASSWORD`. */
const SURE_WORD =
  /(?:password|passwd|passphrase|secret|token|(?:api|access|private|auth|ssh|db|store|master|signing|encryption)_?(?:key|pass|pwd?)|keypass|api_keys|vault_secret_id)(?=_|$)/g;

/** These do so only at its end, or before the name of a stage or an encoding: `STRIPE_KEY_LIVE`, but not `KEY_LAYOUT`. */
const LAST_WORD =
  /(?:^|_)(?:key|pass|pwd?|pat|psk|auth|authorization|auth_header|bearer|jwt|credentials?|creds|cookie|salt|otp|sig|signature|mnemonic|seed_phrase|webhook(?:_url)?|connection_string|custom_headers)(?=(?:_(?:prod|production|live|staging|dev|test|old|new|b|base|json|pem|hex|value))*$)/g;

/** After a secret's word, these make the name one of something about it: `TOKEN_URL`, `SSH_AUTH_SOCK`. */
const ABOUT =
  /_(?:ids?|names?|file|path|dir|home|sock|url|uri|host|port|endpoint|domain|server|region|arn|user|username|email|type|kind|mode|method|provider|scheme|format|algorithm|alg|version|prefix|alias|store|backend|helper|command|cmd|stdin|env|var|length|len|size|bits|count|rate|limit|budget|usage|max|min|ttl|timeout|expiry|expires|expiration|lifetime|rounds|policy|enabled|disabled|required|secure|set|status|issuer|audience|scopes?|address|fingerprint|vault|ring|manager|pub)(?:_|$)/;

/** Before it, these make it a switch, a public value, or a key that opens nothing. */
const HARMLESS =
  /(?:^|_)(?:(?:public|publishable|pub|anon|site|cache|sort|primary|foreign|partition|hash|range|row|object|s|issue|ticket|project|idempotency|routing|lookup|map|config|host|gpg|meta|hot)_key|(?:next|page|continuation|max|min|num|eos|bos|pad)_token|(?:tests?|checks?|first|second|total|all|num|proxy|render)_pass|application_credentials)$|^(?:has|is|use|no|skip|enable|disable|require|allow|show|ask|with)_/;

/** Whether what a variable, option, header or field of this name holds is to be kept out of sight. */
export function namesSecret(name: string): boolean {
  const words = wordsOf(name);
  const last = [...words.matchAll(SURE_WORD), ...words.matchAll(LAST_WORD)].at(-1);
  if (!last || name === 'PWD') return false;
  const end = last.index + last[0].length;
  return !ABOUT.test(words.slice(end)) && !HARMLESS.test(words.slice(0, end));
}

/** The same, less the names that scripts give their own loops and counters: `$KEY`, `$PASS`, `$token`. */
export const isSecretVariable = (name: string): boolean =>
  !/^(?:[a-z]+|KEY|PASS|SIG|PAT)\d*$/.test(name) && namesSecret(name);

/** Tokens that announce themselves. */
export const tokenFormats = (): RegExp =>
  /\b(?:(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|sk-|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|xapp-|pypi-|AIza|GOCSPX-|ya29\.|SG\.|hv[sb]\.|eyJ|dckr_pat_|do[opr]_v1_|dp\.(?:st|pt|ct)\.|sbp_|shp(?:at|ss)_|sntry[su]_|lin_api_|tskey-|AGE-SECRET-KEY-)[\w.-]{16,}|(?:npm|hf|gsk)_[A-Za-z\d]{30,}|A[KS]IA[A-Z\d]{16})/g;

/** A variable's value as a judgement may see it. No secret enters one, so no message or log can show it. */
export const withSecretsHidden = (name: string, value: string): string =>
  value && namesSecret(name)
    ? FRESH
    : value
        .replace(/(?<=:\/\/[^/:@]*:)[^/]+(?=@)|(?<=\b(?:password|pwd)=)[^;&\s]+/gi, FRESH)
        .replace(tokenFormats(), FRESH);
