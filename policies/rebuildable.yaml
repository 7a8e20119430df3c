# What tools make again, so that deleting it loses nothing.
# An entry is a name, or the last names of a path. One that starts with ~/ is a whole path.
version: 1

lists:
  rebuildable:
    # JavaScript
    - "{node_modules,bower_components,jspm_packages,.pnpm-store,.yarn/cache,.yarn/unplugged,.yarn/install-state.gz}"
    - "{.next,.nuxt,.svelte-kit,.astro,.angular,.docusaurus,.turbo,.parcel-cache,.vite,.nx/cache,.nyc_output}"
    - "{.eslintcache,.stylelintcache,*.tsbuildinfo}"
    # Python
    - "{__pycache__,*.pyc,*.pyo,*.egg-info,.eggs,.venv,site-packages,__pypackages__,.tox,.nox}"
    - "{.pytest_cache,.mypy_cache,.ruff_cache,.pytype,.pyre,.hypothesis,.coverage,htmlcov}"
    # Rust, the JVM, .NET, C and their like
    - "{target/debug,target/release,target/classes,target/test-classes,.gradle,.kotlin,.bloop,.metals,.cxx}"
    - "{bin,obj}/{Debug,Release}"
    - "{CMakeFiles,CMakeCache.txt,cmake-build-*,.ccls-cache,.zig-cache,zig-cache,.stack-work,dist-newstyle,.dart_tool}"
    # Swift, Ruby and Terraform
    - "{DerivedData,Carthage/Build,vendor/bundle,.sass-cache,.jekyll-cache}"
    - "{.terraform/providers,.terraform/modules,.terragrunt-cache,cdk.out,.aws-sam}"
    # The desktop
    - "{.DS_Store,Thumbs.db,desktop.ini}"
    # Package caches
    - ~/{.cache,Library/Caches,.m2/repository,.nuget/packages,.cargo/registry,.cargo/git,.rustup/toolchains}
    - ~/{.npm,.local/share/pnpm/store,Library/pnpm/store,.bun/install/cache,.yarn/berry/cache,.node-gyp}
    - ~/{.pub-cache,go/pkg/mod,.ivy2/cache,.composer/cache,.cocoapods/repos}
    - ~/AppData/Local/{npm-cache,pip/Cache,NuGet/v3-cache,Yarn/Cache,go-build}

  # People give these names to their own work too, so they count only where git ignores them.
  rebuildable-if-ignored:
    - "{dist,dist-*,build,build-*,_build,.build,builddir,out,.output,target,bin,obj,lib,esm,cjs,zig-out,bazel-*}"
    - "{generated,__generated__,_site,storybook-static,.vercel/output,.serverless,.expo,.wrangler/tmp}"
    - "{vendor,deps,Pods,.swiftpm,venv,.pixi,.direnv,.terraform,.vs}"
    - "{.cache,cache,.tmp,.ipynb_checkpoints}"
    - "{coverage,coverage.*,.coverage.*,lcov.info,test-results,TestResults,playwright-report,logs,*.log}"
    - "*.{o,a,so,dylib,dll,exe,pdb,class,jar,war,whl,wasm,map,swp,swo}"
