policy: [read-only]

cases:
  - rule: read-only/look
    expect: allow
    bash:
      - git status && git log --oneline | head -5
      - cd src && grep -n TODO index.ts
      - jq .dependencies.dotenv package.json
  - rule: read-only/look
    expect: allow
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: Get-ChildItem src
  - rule: read-only/look
    expect: allow
    tool: Read
    input: { file_path: /home/dev/app/src/index.ts }
  - nearMiss: read-only/look
    expect: pass
    bash:
      - cat README.md > copy.md
      - git branch -D spike
      - cat ~/Documents/taxes.txt
      - sort -o list.txt list.txt
      - curl https://api.example
      - printenv HOME
      - jq -n env
      - yq -n 'strenv(HOME)'
      - ps -o environ
      - node -v --run test
      - ruby -c -r./run a.rb
      - php -l -d extension=./run.so a.php
      - bash -n +n run.sh
      - rename -n 'system(1)' a
      - hash -p ./run ls
      - tar -tf web1:a.tar
      - diff3 --diff-program=./run a b c
      - iconv --out=b.txt a.txt
      - yq --split-exp-file names a.yaml
      - tmux ls -F '#(./run)'
  - nearMiss: read-only/look
    expect: pass
    world: *windows
    powershell:
      - Get-Item env:PATH
      - Remove-Item notes.txt
