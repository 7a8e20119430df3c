# Servers of a folder's files. The folder has the role `name` (see src/actions/programs/servers.ts).
serve:
  operands: name
  options:
    --listen|-l -p --config|-c --ssl-cert --ssl-key: value
    --ssl-pass: value secret
    --single|-s --debug|-d --cors|-C --no-clipboard|-n --no-request-logging|-L --symlinks|-S: flag

http-server:
  operands: name
  options:
    --port|-p -a -c --ext|-e --proxy|-P --username --cert|-C --key|-K -t --mimetypes: value
    --password: value secret
    -o -d -i --cors: value optional
    --gzip|-g --brotli|-b --silent|-s --tls|-S|--ssl --robots|-r --no-dotfiles: flag

httpd:
  operands: value
  options: { -h: name, -p -c -u -r: value, -f -v -i: flag }

caddy:
  operands: unknown
  subcommands:
    file-server:
      options: { --root|-r: name, --listen|-l --domain|-d: value, --browse|-b --templates|-t --access-log|-a: flag }
