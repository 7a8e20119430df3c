curl:
  is: readonly
  syntax: abbreviations negations
  operands: url
  options:
    --url: url
    --output|-o: output
    --remote-name|-O --remote-name-all: saves unsafe
    --output-dir: into unsafe
    --dump-header|-D --cookie-jar|-c --trace --trace-ascii --stderr --libcurl --etag-save --hsts --alt-svc: write
    --data|-d --data-ascii --data-binary --data-urlencode --json --form|-F: content @file unsafe
    --data-raw --form-string: content unsafe
    --header|-H --proxy-header --url-query --variable: value @file
    # `%output{name}` in its format writes a file.
    --write-out|-w: value @file unsafe
    --upload-file|-T: read unsafe
    --config|-K: { is: read unsafe, connects: "*" }
    --request|-X --quote|-Q --mail-from --mail-rcpt --request-target: value unsafe
    --proxy|-x --preproxy --socks4 --socks4a --socks5 --socks5-hostname --doh-url: host
    --resolve --connect-to: { is: value unsafe, connects: "*" }
    --unix-socket --abstract-unix-socket --dns-servers: value unsafe
    --cert|-E --key --cacert --capath --crlfile --pubkey --netrc-file: name
    --proxy-cert --proxy-key --proxy-cacert --etag-compare: name
    --cookie|-b: name secret key=
    --silent|-s --show-error|-S --fail|-f --fail-with-body --fail-early --location|-L: harmless
    --include|-i|--show-headers --head|-I --verbose|-v --compressed --progress-bar|-# --no-progress-meter: harmless
    --no-buffer|-N --globoff|-g --ipv4|-4 --ipv6|-6 --http1.0|-0 --http1.1 --http2 --http2-prior-knowledge: harmless
    --http3 --tlsv1|-1 --tlsv1.2 --tlsv1.3 --retry-all-errors --retry-connrefused --disable|-q: harmless
    --max-time|-m --connect-timeout --retry --retry-delay --retry-max-time: value harmless
    --max-redirs --max-filesize --limit-rate --speed-limit|-Y --speed-time|-y: value harmless
    --user-agent|-A --referer|-e --range|-r --proto --proto-redir --keepalive-time: value harmless
    --user|-u --proxy-user|-U: value secret key=
    --oauth2-bearer --pass --proxy-pass --tlspassword: value secret
    --aws-sigv4 --continue-at|-C --time-cond|-z --interface: value
    --noproxy --ciphers --cert-type --key-type --pinnedpubkey --tls-max --local-port: value
    --parallel-max --proto-default --ftp-port|-P --telnet-option|-t --create-file-mode --rate: value
    --curves --delegation --dns-interface --dns-ipv4-addr --dns-ipv6-addr --ech --expect100-timeout: value
    --ftp-account --ftp-alternative-to-user --ftp-method --ftp-ssl-ccc-mode --happy-eyeballs-timeout-ms: value
    --haproxy-clientip --hostpubmd5 --hostpubsha256 --ip-tos --keepalive-cnt --krb --login-options: value
    --mail-auth --parallel-max-host --proxy-cert-type --proxy-ciphers --proxy-key-type: value
    --proxy-pinnedpubkey --proxy-service-name --sasl-authzid --service-name --sigalgs --tftp-blksize: value
    --tls13-ciphers --tlsauthtype --tlsuser --trace-config --upload-flags: value
    --engine --ipfs-gateway --proxy1.0 --ssl-sessions: value unsafe
    --knownhosts --proxy-capath --proxy-crlfile: name
    --insecure|-k --get|-G --netrc|-n --netrc-optional --location-trusted --remote-header-name|-J: flag
    --remote-time|-R --create-dirs --clobber --parallel|-Z --next --path-as-is --raw --basic: flag
    --digest --ntlm --negotiate --anyauth --ssl --ssl-reqd --ssl-no-revoke --proxytunnel|-p: flag
    --junk-session-cookies|-j --list-only|-l --append|-a --use-ascii|-B --version|-V --help|-h: flag

wget:
  is: saves
  syntax: abbreviations negations
  operands: url
  options:
    --output-document|-O: output
    --directory-prefix|-P: into
    --output-file|-o --append-output|-a --save-cookies: write
    --post-data --body-data: content
    --post-file --body-file: content read
    --input-file|-i --config: { is: read, connects: "*" }
    --use-askpass: code:bash
    --spider: flag
    --load-cookies --certificate --private-key --ca-certificate: name
    --ca-directory --crl-file --warc-dedup --warc-tempdir: name
    --quiet|-q --verbose|-v --no-verbose|-nv --show-progress --server-response|-S: harmless
    --continue|-c --inet4-only|-4 --inet6-only|-6 --https-only --retry-connrefused: harmless
    --tries|-t --timeout|-T --connect-timeout --read-timeout --wait|-w: value harmless
    --waitretry --limit-rate --progress --user-agent|-U --max-redirect: value harmless
    --method --header --user --password --http-user --http-password --referer: value
    --execute|-e --level|-l --accept|-A --reject|-R --domains|-D --include-directories|-I: value
    --exclude-directories|-X --base|-B --quota|-Q --cut-dirs --secure-protocol: value
    --retry-on-http-error --start-pos --dns-timeout --bind-address --restrict-file-names --prefer-family: value
    --local-encoding --remote-encoding --default-page --compression --proxy-user --proxy-password: value
    --ftp-user --ftp-password --certificate-type --private-key-type --pinnedpubkey --ciphers --backups: value
    --accept-regex --reject-regex --regex-type --exclude-domains --follow-tags --ignore-tags --report-speed: value
    --warc-header --warc-max-size: value
    --rejected-log --warc-file: write
    --recursive|-r --mirror|-m --timestamping|-N --no-clobber|-nc --no-parent|-np --no-directories|-nd: flag
    --no-host-directories|-nH --force-directories|-x --page-requisites|-p --convert-links|-k: flag
    --adjust-extension|-E --span-hosts|-H --background|-b --content-disposition --no-check-certificate: flag

http:
  names: [https, xh, xhs, httpie]
  operands: [url, content @file...]
  options:
    --output|-o: output
    --download|-d: saves
    --raw: content
    --auth|-a: value secret key=
    --auth-type|-A --print|-p --pretty --style|-s --timeout: value
    --verify --proxy --session --session-read-only --max-redirects: value
    --cert --cert-key: name
    --json|-j --form|-f --multipart --headers|-h --body|-b --verbose|-v --quiet|-q: flag
    --follow|-F --stream|-S --check-status --ignore-stdin|-I --offline --continue|-c: flag
  subcommands:
    GET|get HEAD|head POST|post PUT|put PATCH|patch DELETE|delete OPTIONS|options: {}

aria2c:
  is: saves
  operands: url
  options:
    --out|-o: output
    --dir|-d: into
    --input-file|-i: { is: read, connects: "*" }
    --max-connection-per-server|-x --split|-s --max-concurrent-downloads|-j: value

lynx: { syntax: single-dash, operands: url }
w3m: { like: lynx }
links: { like: lynx }
elinks: { like: lynx }

grpcurl:
  syntax: single-dash
  operands: [host, value...]
  options:
    -d: content
    -H -max-time -authority: value
    -proto -protoset -import-path -cacert -cert -key: name
    -plaintext -insecure -v: flag

websocat: { names: wscat, operands: url, options: { --connect|-c: url, --execute|-x: content, --header|-H: value } }

ssh:
  names: slogin
  operands: [host]
  wraps: shell remote
  stdin: code:bash remote
  options:
    -i -F -S -I: name
    -E: write
    -J: host list
    -o: &ssh-setting
      is: value
      keys:
        ProxyCommand: code:bash
        LocalCommand: code:bash
        KnownHostsCommand: code:bash
        RemoteCommand: code:bash remote
        ProxyJump: host
        HostName: host
    -L -R -D -W -w -O -Q -B -b -c -e -m -P: value
    -p -l: value harmless
    -q -v -t -T -n -C -4 -6 -x -a: harmless
    -A -f -G -g -K -k -M -N -s -V -X -Y -y: flag
autossh: { like: ssh, options: { -M: value } }

mosh: { operands: [host], wraps: command remote, options: { --ssh: code:bash, --port|-p --server --predict: value } }

sshpass: { wraps: command, options: { -p: value secret, -d -P: value, -f: name, -e -v: flag } }

scp:
  operands: [copy host:path..., destination host:path]
  options:
    -r: recursive
    -i -F: name
    -J: host list
    -S -D: code:bash
    -o: *ssh-setting
    -c -l -X: value
    -P: value harmless
    -q -v -p -C -4 -6 -B: harmless
    -3 -A -O -R -s -T: flag

sftp:
  stdin: content
  operands: [host, value...]
  keys: &uploads { put: read, mput: read, reput: read, "!": code:bash }
  options:
    -b: content read
    -i -F: name
    -J: host list
    -S -D: code:bash
    -o: *ssh-setting
    -P -B -c -l -R -s -X: value
    -q -v -r -p -C -A -a -f -N -4 -6: flag

rsync:
  syntax: negations
  operands: [copy host:path..., destination host:path]
  options:
    --recursive|-r --archive|-a: recursive
    --delete|--del: &mirrors { operands: [copy host:path..., destination delete host:path] }
    --delete-before --delete-during --delete-delay --delete-after --delete-excluded: { <<: *mirrors, implies: --delete }
    --remove-source-files: { operands: [move host:path..., destination host:path] }
    --dry-run|-n --list-only: dry-run
    --exclude: exclude
    --rsh|-e: code:bash
    --rsync-path: code:bash remote
    --files-from --exclude-from --include-from --read-batch: read
    --log-file --write-batch --only-write-batch: write
    --password-file --link-dest --compare-dest --copy-dest --backup-dir --partial-dir --temp-dir|-T: name
    --include --filter|-f --chmod --chown --usermap --groupmap --suffix --max-size --min-size: value
    --max-delete --block-size|-B --modify-window --remote-option|-M --compress-level --iconv: value
    --stderr --checksum-choice --checksum-seed --compress-choice --compress-threads --skip-compress: value
    --max-alloc --copy-as --address --sockopts --outbuf --log-file-format --stop-after --stop-at --protocol: value
    --cc --zc --zl --zt: value
    --early-input: read
    --port --timeout --contimeout --bwlimit --info --debug --out-format: value harmless
    --verbose|-v --quiet|-q --compress|-z --human-readable|-h --progress -P --partial --stats: harmless
    --itemize-changes|-i --checksum|-c --times|-t --perms|-p --update|-u --ipv4|-4 --ipv6|-6: harmless
    --links|-l --copy-links|-L --hard-links|-H --acls|-A --xattrs|-X --owner|-o --group|-g -D: flag
    --relative|-R --dirs|-d --backup|-b --inplace --append --sparse|-S --whole-file|-W: flag
    --one-file-system|-x --existing --ignore-times|-I --size-only: flag
    --ignore-existing: keeps
    --prune-empty-dirs|-m --cvs-exclude|-C --mkpath --force --numeric-ids --omit-dir-times|-O: flag

rclone:
  operands: value
  options:
    # Hardly anything is `readonly`: a remote that is spelled out in an operand can name a program to run.
    --dry-run|-n: dry-run unsafe
    --exclude: exclude
    --config --files-from --filter-from: name
    --include --filter|-f --transfers --checkers --bwlimit --max-age --min-age --log-level: value
    --progress|-P --verbose|-v --quiet|-q: harmless
  subcommands:
    copy copyto: { is: recursive, operands: [copy host:path, destination host:path] }
    move moveto: { is: recursive, operands: [move host:path, destination host:path] }
    sync: { is: recursive, operands: [copy host:path, destination delete host:path] }
    delete deletefile purge: { operands: delete recursive host:path }
    cat: { operands: read host:path }
    rcat: { operands: write host:path }
    ls lsd lsf lsl lsjson size tree check about: { operands: name host:path }
    listremotes version: readonly
    cleanup config mount serve mkdir rmdir rmdirs bisync dedupe link: {}

nc:
  names: [ncat, netcat, nc.*]
  operands: [host, value...]
  options:
    --exec|-e --sh-exec|-c: code:bash
    --lua-exec: script:other
    --listen|-l --unixsock|-U: { operands: value }
    --proxy|-x: host
    --output|-o: write
    --source-port|-p --source|-s --wait|-w --idle-timeout|-i -q -I -O -P -T -X -W -G --proxy-type: value
    --udp|-u --verbose|-v --nodns|-n --keep-open|-k --crlf|-C -z -N -d -4 -6 --ssl --send-only --recv-only: flag

socat:
  syntax: single-dash
  operands: value
  keys:
    TCP: host list
    TCP4: host list
    TCP6: host list
    TCP-CONNECT: host list
    UDP: host list
    UDP4: host list
    UDP6: host list
    UDP-SENDTO: host list
    OPENSSL: host list
    SSL: host list
    PROXY: host list
    SOCKS4: host list
    SOCKS5: host list
    FILE: read list
    OPEN: read list
    GOPEN: read list
    CREATE: write list
    EXEC: code:bash list
    SYSTEM: code:bash list
  options:
    -b -t -T: value
    -d -dd -u -U -v -x -4 -6: flag

telnet: { operands: [host, value...], options: { -l -b -e: value } }
ftp: { like: telnet, stdin: content, keys: *uploads }
tftp: { like: ftp }
lftp: { operands: [host], stdin: content, keys: *uploads, options: { -e -c: { is: content, keys: *uploads }, -f: content read, -u: value secret key=, -p: value } }

# Only where their passwords stand is known of these.
ldapsearch:
  options: { -w: value secret }
ldapadd: { like: ldapsearch }
ldapmodify: { like: ldapsearch }
ldapdelete: { like: ldapsearch }
ldapwhoami: { like: ldapsearch }
ldappasswd: { options: { -w -s -a: value secret } }
mosquitto_pub: { options: { --pw|-P: value secret } }
mosquitto_sub: { like: mosquitto_pub }
snyk: { subcommands: { auth: { operands: value secret } } }
mc: { subcommands: { alias: { subcommands: { set: { operands: [value, url, value, value secret] } } } } }
ipmitool: { options: { -P: value secret } }
smbclient: { options: { --user|-U: value secret key= } }
rabbitmqctl: { subcommands: { add_user change_password authenticate_user: { operands: [value, value secret] } } }
htpasswd: { options: { -b: { operands: [unknown..., value secret] }, -c -n -B -m -s -D -v: flag, -C: value } }

ping:
  names: ping6
  is: readonly
  operands: host
  options:
    -c -i -W -w -t -s -I -m -p: value
    -n -q -v -4 -6 -D -O -o -r: flag
    -f: unsafe
traceroute: { like: ping }
tracepath: { like: ping }
mtr: { like: ping }

dig:
  is: readonly
  syntax: plus single-dash
  operands: [host, value...]
  options: { -x -t -c -p -b -y: value, -q: host, -f: read, -k: name, -4 -6 -r -u +short +trace +noall +answer: flag }
nslookup: { is: readonly, operands: host, options: { -t -p -W: value, -a -v -4 -6: flag } }
host: { like: nslookup }
whois: { like: nslookup }
drill: { like: nslookup }

mail:
  names: mailx
  operands: host
  options: { --subject|-s: content, --attach|-A -a -i -q: read, -c -b: host list, -r -f -F: value, -t -v: flag }
sendmail: { like: mail }
mutt: { like: mail }
msmtp: { like: mail }

ssh-keygen:
  operands: name
  options:
    -f: name
    -N -P: value secret
    -t -b -C -m -E -a -F -R -I -n -O -V -Y -Z -z -M -D -r -w: value
    -s: name
    -l -y -e -i -p -c -q -v -o -B -H -L -A -h -k -K -Q -U -u: flag
ssh-agent: { prints: nothing, wraps: command, options: { -a -E -O -P -t: value, -c -s -k -d -D: flag } }
ssh-add:
  operands: name
  options: { -t -E -s -e -S -h -H: value, -l -L -d -D -c -k -K -q -v -x -X -T --apple-use-keychain: flag }
ssh-copy-id: { operands: [host], options: { -i: name optional, -F: name, -p -o -t: value, -f -n -s -x: flag } }
ssh-keyscan: { is: readonly, operands: host, options: { -t -p -T: value, -f: read, -H -v -4 -6 -c -D -q: flag } }

openssl:
  syntax: single-dash
  operands: value
  options:
    -in: read
    -out: output
    -keyout: write
    -key -inkey -signkey -CAkey -CA -CAfile -CApath -cert -certfile -extfile -kfile -signature -untrusted: name
    -config: name unsafe
    -subj -days -newkey -addext -extensions -iv -iter: value
    -passin -passout -pass -password: { is: value, keys: { pass: value secret } }
    -k -K: value secret
    -md -inform -outform -algorithm -pkeyopt -name -servername -starttls -set_serial: value
    -d -e -a|-base64 -A -salt -pbkdf2 -new -x509 -nodes|-noenc -text -noout: flag
    -pubin -pubout -check -modulus -hex -binary -quiet -showcerts -export: flag
  subcommands:
    s_client s_time: { operands: host, options: { -connect -host -proxy: host } }
    base64: { options: { -d: { prints: decoded } } }
    rand: { prints: fresh }
    dgst md5 sha1 sha256 sha512: { operands: name, options: { -sign -verify -prverify: name, -hmac: value secret } }
    # These show only what is public.
    x509 req crl verify: { operands: name, options: { -in: name } }
    rsa ec pkey: { options: { -pubout: no-lines } }
    version list ciphers: readonly
    enc genrsa genpkey ecparam dhparam pkcs8 pkcs12 pkeyutl rsautl smime cms ca passwd s_server asn1parse: {}

gpg:
  names: gpg2
  syntax: abbreviations
  operands: read
  options:
    --output|-o: output
    --list-keys|-k|--list-public-keys --list-secret-keys|-K --list-signatures|--list-sigs --fingerprint:
      is: readonly
      operands: value
    ? --export --export-secret-keys --export-secret-subkeys --export-ssh-key --delete-keys --delete-secret-keys
      --delete-secret-and-public-keys --edit-key --receive-keys|--recv-keys --send-keys --search-keys
      --generate-key|--gen-key --full-generate-key --quick-generate-key
    :
      is: unsafe
      operands: value
    --import --verify --detach-sign|-b: { is: unsafe, operands: name }
    --encrypt|-e --symmetric|-c --decrypt|-d --sign|-s --clear-sign|--clearsign --dearmor --enarmor: unsafe
    --keyserver: host
    --homedir --keyring --passphrase-file --options: name unsafe
    --recipient|-r --local-user|-u --default-key --passphrase --passphrase-fd: value
    --pinentry-mode --cipher-algo --trust-model --status-fd: value
    --keyid-format: value harmless
    --with-colons --with-keygrip --with-fingerprint: harmless
    --armor|-a --batch --yes --quiet|-q --verbose|-v --no-tty: flag

mkcert: { syntax: single-dash, operands: value, options: { -cert-file -key-file -p12-file: write, -csr: name } }
cosign: { operands: name }

age:
  names: rage
  operands: read
  options:
    --output|-o: output
    --identity|-i --recipients-file|-R: name
    --recipient|-r: value
    --decrypt|-d --encrypt|-e --armor|-a --passphrase|-p: flag

sops:
  operands: read
  options:
    --in-place|-i: in-place
    --output: output
    --encrypt|-e: { operands: name }
    --decrypt|-d --rotate|-r: flag
    --age|-a --kms|-k --pgp|-p --extract --input-type --output-type --config: value
  subcommands:
    exec-env exec-file: { operands: [name, code:bash] }
    encrypt updatekeys: { operands: name }
    decrypt edit rotate set unset: {}
