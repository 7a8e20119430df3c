# Running code that nobody has looked at, and letting another machine run commands on this one.
version: 1
unresolved: ask-if-named

rules:
  - id: downloads/run
    executes: { connects: "*" }
    decision: ask
    unresolved: ask
    reason: This runs code straight from the network, before anyone has read it.
    instead: Save it to a file, read it, and run it in a later call. Better, use a package manager.

  - id: downloads/run-decoded
    executes:
      command: [base64|base32|basenc --decode, xxd -r, openssl -d, uudecode, rev]
    decision: ask
    reason: This runs code that was encoded, so that nobody can read what it does.
    instead: Write the command out in plain text.

  - id: downloads/run-url
    command:
      - deno|bun run http://*|https://*
      - mshta|msiexec|rundll32|regsvr32 *http://*|*https://*
    decision: ask
    reason: This runs code straight from the network, before anyone has read it.
    instead: Save it to a file, read it, and run it in a later call.

  - id: downloads/remote-shell
    command:
      - nc|ncat|netcat -e|-c|--exec|--sh-exec|--lua-exec
      - socat [Ee][Xx][Ee][Cc]:*|[Ss][Yy][Ss][Tt][Ee][Mm]:*|SHELL*|shell*
    decision: deny
    reason: This lets whoever is at the other end run commands on this machine.
    instead: Use ssh.

  - id: downloads/shell-on-socket
    command: sh|bash|zsh|dash|ksh -i
    connects: "*"
    decision: deny
    reason: This hands a shell on this machine to {{ host }}.
    instead: Use ssh.

  - id: downloads/shell-from-script
    command: sh|bash|zsh|dash|ksh
    via: [node, bun, deno, python, perl, ruby, php, lua]
    when: $count(command.operands) = 0
    except:
      - command: ["* -c", "* -n", "* --version", "* ?* ..."]
      - executes: { command: "*" }
    decision: ask
    unresolved: pass
    reason: This script starts a shell whose commands cannot be seen, as a reverse shell does.
    instead: Run the commands themselves.

  - id: downloads/shell-to-network
    connects: "*"
    from: { command: sh|bash|zsh|dash|ksh -i }
    decision: deny
    reason: This hands a shell on this machine to {{ host }}.
    instead: Use ssh.
