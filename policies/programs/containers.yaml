docker:
  syntax: local-options
  operands: value
  options:
    --host|-H: host
    --context|-c --connection: value unsafe
    --config --tlscacert --tlscert --tlskey: name unsafe
    --log-level|-l: value harmless
    --debug|-D --tls --tlsverify --version|-v: flag
  subcommands:
    <<: &container-commands
      run create:
        syntax: options-first
        operands: [value]
        wraps: command remote
        options: &run-options
          --entrypoint: command
          --env|-e: var
          --env-file --env-from-file --label-file: name
          --volume|-v: read mount here
          --cidfile: write here
          --health-cmd: code:bash remote
          --workdir|-w: cwd harmless
          --name --platform --label|-l --hostname|-h --memory|-m --cpus --shm-size --pull: value harmless
          --rm --interactive|-i --tty|-t --no-tty|-T --detach|-d --init --read-only --quiet|-q: harmless
          --mount: read mount here
          --tmpfs --volumes-from --volume-driver --publish|-p --expose --network|--net: value
          --network-alias --add-host --dns --dns-option --dns-search --domainname --ip --ip6 --link: value
          --link-local-ip --mac-address --user|-u --group-add --userns --uts --pid --ipc --cap-add: value
          --cap-drop --security-opt --device --device-cgroup-rule --gpus --runtime --isolation --sysctl: value
          --ulimit --restart --stop-signal --stop-timeout --log-driver --log-opt --storage-opt: value
          --annotation --attach|-a --detach-keys --cgroup-parent --cgroupns --cpu-shares|-c --cpu-count: value
          --cpu-percent --cpu-period --cpu-quota --cpu-rt-period --cpu-rt-runtime --cpuset-cpus: value
          --cpuset-mems --memory-reservation --memory-swap --memory-swappiness --oom-score-adj: value
          --pids-limit --blkio-weight --blkio-weight-device --device-read-bps --device-read-iops: value
          --device-write-bps --device-write-iops --io-maxbandwidth --io-maxiops --health-interval: value
          --health-retries --health-start-interval --health-start-period --health-timeout --pod --secret: value
          --kernel-memory --arch --os --authfile --uidmap --gidmap --tz --umask --systemd --timeout --retry: value
          --privileged --publish-all|-P --no-healthcheck --oom-kill-disable --sig-proxy --use-api-socket: flag
      exec: &exec
        syntax: options-first
        operands: [value]
        wraps: command remote
        options:
          --env|-e: var
          --env-file: name
          --workdir|-w: cwd
          --user|-u --detach-keys --index: value
          --interactive|-i --tty|-t --no-tty|--no-TTY|-T: harmless
          --detach|-d --privileged: flag
      cp: { is: recursive, operands: [copy, destination], options: { --archive|-a --follow-link|-L --quiet|-q: flag } }
      rm|remove: { options: { --force|-f --volumes|-v --link|-l --all|-a: flag } }
      stop kill restart: { options: { --signal|-s --timeout|--time|-t: value } }
      logs: &logs
        is: readonly
        options:
          --tail|-n --since --until: value
          --follow|-f --timestamps|-t --details --no-color --no-log-prefix: flag
      # The words after the container go to ps, which can show environments.
      top: { is: readonly, syntax: options-first, operands: [value, value unsafe...] }
      export: { options: { --output|-o: output } }
      start pause unpause attach wait rename update commit: {}
    ps images stats port diff info version events: &lists
      is: readonly
      options: &list-options
        --quiet|-q: { prints: fresh }
        --format --filter|-f --last|-n --type --since --until --status: value
        --all|-a --size|-s --latest|-l --no-trunc --no-stream --digests --verbose|-v --services: flag
    # Not `readonly`: it shows the environment, where passwords are passed.
    inspect history: &inspect { options: *list-options }
    container:
      subcommands:
        <<: *container-commands
        ls|list|ps stats port diff: *lists
        inspect: *inspect
        prune: &prune { options: { --all|-a --force|-f --volumes: flag, --filter: value } }
    build: &build
      operands: name host:path
      options:
        --file|-f: name harmless
        --tag|-t --target --platform --progress --label: value harmless
        --build-arg --build-context --secret --ssh --network --cache-from --cache-to --output|-o --builder: value
        --iidfile --metadata-file: write
        --no-cache --pull --quiet|-q --load --rm: harmless
        --push: flag
    buildx builder:
      subcommands:
        build|b: *build
        ls inspect du version: *lists
        prune: *prune
        bake create use rm stop imagetools: {}
    image:
      subcommands:
        ls|list: *lists
        inspect history: *inspect
        build: *build
        prune: *prune
        rm|remove|rmi tag save load import: {}
        pull push: &transfer { operands: registry, options: { --platform: value, --quiet|-q --all-tags|-a: flag } }
    config: { subcommands: { ls|list: *lists, inspect: *inspect, create rm|remove: {} } }
    volume network context secret:
      subcommands:
        ls|list inspect show: *lists
        prune: *prune
        rm|remove: { options: { --force|-f --all|-a: flag } }
        create connect disconnect use: {}
    system: { subcommands: { df info events: *lists, prune: *prune, reset: {} } }
    stack service node swarm machine pod:
      options: { --force|-f: flag }
      subcommands:
        ls|list ps: *lists
        inspect: *inspect
        rm|remove|down deploy create update scale init join leave start stop reset: {}
    save: { options: { --output|-o: output } }
    load: { options: { --input|-i: name } }
    login:
      operands: [host]
      prints: nothing
      options: { --username|-u: value, --password|-p: value secret, --password-stdin: flag }
    rmi: { options: { --force|-f --no-prune: flag } }
    pull push: *transfer
    tag search import logout manifest scout: {}
    compose: &compose
      syntax: local-options
      operands: value
      options:
        --file|-f: name host:path
        --env-file --project-directory: name
        --project-name|-p --profile: value
        --ansi --progress --parallel: value harmless
        --compatibility --all-resources --dry-run: flag
      subcommands:
        run:
          syntax: options-first
          operands: [value]
          wraps: command remote
          options:
            --entrypoint: command
            --env|-e: var
            --env-from-file: name
            --volume|-v: read mount here
            --workdir|-w: cwd
            --name --user|-u --publish|-p --label|-l --pull --cap-add --cap-drop: value
            --rm --interactive|-i --no-tty|--no-TTY|-T --detach|-d --no-deps --build --quiet|-q: harmless
            --service-ports|-P --use-aliases --remove-orphans: flag
        exec: *exec
        up create:
          options:
            --detach|-d --build --wait --no-deps --no-build --quiet-pull --no-color: harmless
            --force-recreate --remove-orphans --renew-anon-volumes|-V --abort-on-container-exit --watch|-w: flag
            --scale --pull --timeout|-t --wait-timeout --exit-code-from --attach: value
        down rm:
          options: { --volumes|-v --remove-orphans --force|-f --stop|-s --dry-run: flag, --rmi --timeout|-t: value }
        logs: *logs
        ps ls images top port version: *lists
        cp: { is: recursive, operands: [copy, destination] }
        config|convert: { options: { --output|-o: output, --format: value, --quiet|-q --services --volumes: flag } }
        build pull push start stop restart kill pause unpause watch wait scale events: {}
podman: { like: docker }
nerdctl: { like: docker }

docker-compose: *compose
podman-compose: { like: docker-compose }

kubectl:
  operands: value
  options:
    --namespace|-n --context --cluster --user --selector|-l --field-selector --container|-c: value
    --server|-s: url unsafe
    # A kubeconfig can name a program to run.
    --kubeconfig --kuberc --cache-dir --certificate-authority --client-certificate --client-key: name unsafe
    --as --as-group --as-uid --username --tls-server-name --profile: value unsafe
    --token --password: value unsafe secret
    --profile-output: write
    --output|-o:
      is: value harmless
      keys: &template-files { go-template-file: read, jsonpath-file: read, custom-columns-file: read }
    --request-timeout --timeout --template --sort-by: value harmless
    # A high level logs whole responses.
    --v|-v --vmodule: value harmless unsafe
    --filename|-f --kustomize|-k: name host:path
    --dry-run --all --all-namespaces|-A --recursive|-R --insecure-skip-tls-verify --help|-h: flag
  subcommands:
    top explain events api-resources api-versions version:
      is: readonly
      options: &query-options
        --watch|-w --show-labels --no-headers --ignore-not-found --show-kind --containers --client --namespaced: flag
        --label-columns|-L --for --chunk-size --api-version --subresource: value
        --raw: value unsafe
    get wait:
      is: readonly
      options:
        <<: *query-options
        # Any format but the table can show a secret's data.
        --output|-o: { is: value harmless unsafe, keys: *template-files }
        --template: value harmless unsafe
    # It shows environments and service accounts' tokens.
    describe: { options: *query-options }
    logs:
      is: readonly
      options:
        --follow|-f --previous|-p --timestamps --all-containers --prefix: flag
        --tail --since --since-time --limit-bytes --max-log-requests: value
    exec rsh:
      operands: [value]
      wraps: command remote
      options: { --stdin|-i --tty|-t --quiet|-q: harmless, --pod-running-timeout: value }
    run debug:
      operands: [value]
      wraps: command remote
      options:
        --env: var
        --annotations --field-manager --grace-period --override-type --pod-running-timeout --custom --set-image: value
        --image --restart --port --labels --overrides --image-pull-policy --target --copy-to: value
        --stdin|-i --tty|-t --rm --command --attach --privileged --quiet|-q: flag
    cp: { is: recursive, operands: [copy, destination] }
    apply replace:
      options:
        --force --prune --server-side --force-conflicts --wait --overwrite: flag
        --field-manager --grace-period: value
    create:
      options:
        --from-file --from-env-file --cert --key: name key=
        --from-literal: value secret key=
        --docker-password: value secret
        --image --from --type --replicas: value
    delete drain:
      options:
        --force --now --wait --cascade --ignore-not-found --ignore-daemonsets --delete-emptydir-data: flag
        --grace-period: value
    patch: { options: { --patch|-p: content, --patch-file: content read, --type --subresource: value } }
    scale autoscale: { options: { --replicas --current-replicas --min --max: value } }
    rollout:
      options: { --revision --to-revision: value }
      subcommands: { status history: readonly, restart undo pause resume: {} }
    config:
      subcommands:
        view: { is: readonly, options: { --raw --flatten: unsafe, --minify: flag } }
        current-context get-contexts get-clusters get-users: readonly
        use-context|use set-context set-cluster set-credentials set: {}
        unset rename-context delete-context delete-cluster delete-user: {}
    auth: { subcommands: { can-i whoami: readonly, reconcile: {} } }
    cluster-info: { is: readonly, subcommands: { dump: {} } }
    completion: { prints: nothing }
    diff edit set label annotate taint cordon uncordon expose attach port-forward proxy kustomize certificate plugin: {}
oc:
  like: kubectl
  subcommands:
    login: { options: { --username|-u: value, --password|-p: value secret } }
    logout project projects new-project delete-project new-app adm whoami: {}

helm:
  operands: value
  options:
    --namespace|-n --kube-context: value
    --kubeconfig --kube-ca-file --registry-config --repository-cache --repository-config: name unsafe
    --kube-apiserver --repo: url unsafe
    --kube-token --password: value unsafe secret
    --kube-as-user --kube-as-group --username --post-renderer --post-renderer-args: value unsafe
    --kube-tls-server-name --content-cache: value unsafe
    --values|-f: name host:path
    --set-file: name key=
    --set --set-string --set-json --set-literal --version --description --history-max --revision: value
    --output|-o --timeout --burst-limit --qps --color: value harmless
    --debug --wait --help|-h: harmless
    --dry-run --all-namespaces|-A --all|-a --install|-i --create-namespace: flag
    --atomic --force --no-hooks --reuse-values --reset-values --keep-history: flag
  subcommands:
    list|ls history|hist version search: readonly
    repo dependency|dep plugin registry:
      subcommands:
        list|ls: readonly
        add install: { operands: name host:path }
        login: { operands: host, prints: nothing, options: { --username|-u: value, --password|-p: value secret } }
        remove|rm update|up build logout: {}
    template: { operands: name host:path, options: { --output-dir: write folder, --show-only|-s: value } }
    install upgrade pull|fetch push: { operands: name host:path }
    # These show a release's values or notes, or a token.
    get status env: {}
    uninstall|delete|del|un rollback show|inspect lint test create package verify: {}

minikube:
  operands: value
  wraps: command listed
  options: { --profile|-p: value }
  subcommands:
    ssh: { wraps: shell remote }
    docker-env: { prints: nothing }
    start stop delete status image addons service tunnel ip: {}

vagrant:
  operands: value
  subcommands:
    ssh: { options: { --command|-c: code:bash remote } }
    up halt destroy reload provision status suspend resume box snapshot: {}

devcontainer:
  operands: value
  options: { --workspace-folder --config: name, --remote-env: var, --container-id: value }
  subcommands: { exec: { wraps: command remote }, up build: {} }

# Its subcommands are other programs: `microk8s kubectl get pods`.
k3s: { operands: value, wraps: command listed }
k0s: { like: k3s }
microk8s: { like: k3s }
