import { expect, test } from 'vitest';
import { isSecretVariable, withSecretsHidden } from '../../src/model/secrets.ts';
import { FRESH } from '../../src/model/text.ts';

const names = (text) => text.trim().split(/\s+/);

test.each(
  names(`GH_PAT AZURE_DEVOPS_EXT_PAT PGPASSWORD MYSQL_PWD SMTP_PASS OPENAI_KEY STRIPE_KEY_LIVE SECRET_KEY_BASE TOKEN
    AWS_SECRET_ACCESS_KEY NGROK_AUTHTOKEN REDISCLI_AUTH TF_VAR_db_password npm_config__authToken SLACK_WEBHOOK_URL
    GPG_PASSPHRASE API_KEY_2 VAULT_SECRET_ID ANTHROPIC_CUSTOM_HEADERS`),
)('%s is a secret, and its value is hidden', (name) =>
  expect([isSecretVariable(name), withSecretsHidden(name, 'x')]).toEqual([true, FRESH]),
);

test.each(
  names(`PATH PWD OLDPWD KEYBOARD KEY_LAYOUT GIT_AUTHOR_NAME SSH_AUTH_SOCK SSH_ASKPASS XAUTHORITY MAX_TOKENS CACHE_KEY
    TOKENIZERS_PARALLELISM TOKEN_URL SSH_KEY_PATH PASSWORD_STORE_DIR GOOGLE_APPLICATION_CREDENTIALS NEXTAUTH_URL
    PASS_COUNT SECRET_NAME NEXT_TOKEN STRIPE_PUBLISHABLE_KEY USE_AUTH BYPASS_PROXY`),
)('%s is no secret', (name) => expect([isSecretVariable(name), withSecretsHidden(name, 'x')]).toEqual([false, 'x']));

test.each([
  ['postgres://me:p@ss@db/app', `postgres://me:${FRESH}@db/app`],
  ['Server=db;Password=abc;', `Server=db;Password=${FRESH};`],
  [`ghp_${'a'.repeat(36)}`, FRESH],
])('the secret in %s is hidden under any name', (value, seen) => expect(withSecretsHidden('PLACE', value)).toBe(seen));
