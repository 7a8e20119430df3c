import { describe } from 'vitest';
import { does, runs } from './tables.ts';

describe('commands', () =>
  runs([
    ['setarch -R id', 'setarch > id'],
    ['setarch x86_64 -R id', 'setarch x86_64 > id'],
    ['choom -n 0 -- id', 'choom > id'],
    ['logsave log.txt id', 'logsave > id'],
    ['sem --fg id', 'sem > id'],
    ['capsh -- -c id', 'capsh > id'],
    ['start-stop-daemon -S -x id -- -u', 'start-stop-daemon > id -u'],
    ['godotenv -f .env id', 'godotenv > id'],
    ['bash -n +n -c id', 'bash > id'],
    ["psql <<< '\\! id'", 'psql > id'],
    ["ed <<< '!id'", 'ed > id'],
  ]));

describe('tar removes what it packs, wherever the option stands', () =>
  does([['tar --remove-files -cf o.tar a.txt', 'write o.tar, read -r a.txt, delete -r a.txt']]));
