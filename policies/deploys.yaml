# Deploying to production. Previews, staging, dry runs and emulators pass.
version: 1
unresolved: pass

rules:
  - id: deploys/production
    command:
      - vercel --prod
      - vercel --target=production
      - vercel promote|rollback
      - netlify deploy --prod|--prod-if-unlocked|--prodIfUnlocked
      - netlify api restoreSiteDeploy|rollbackSiteDeploy
      - deployctl deploy --prod
      - deno deploy --prod
      - eas deploy --prod
      - shopify theme push --live|-l|--allow-live|-a|--publish|-p
      - shopify theme publish
      - az webapp|functionapp deployment slot swap
      - eb swap
      - heroku pipelines:promote
    except:
      command:
        - vercel build|pull|env|list|ls|logs|inspect|dev ...
        - vercel promote|rollback status ...
        - vercel --skip-domain
    decision: ask
    reason: This changes what production serves, at once and for everyone.
    instead: Deploy a preview, and let the user promote it.

  # These have no preview unless one is named.
  - id: deploys/live-by-default
    command:
      - firebase deploy|hosting:clone|apphosting:rollouts:create
      - wrangler deploy|publish|rollback
      - wrangler versions deploy
      - opennextjs-cloudflare deploy
      - fly deploy
      - railway up|redeploy
      - heroku container:release|rollback|releases:rollback
      - gcloud app|run|functions deploy
      - gcloud run services update-traffic|replace
      - gcloud app services set-traffic
      - gcloud deploy releases promote
      - cdk|cdktf|sam|eb|copilot deploy
      - copilot svc|job deploy
      - amplify publish
      - aws lambda update-function-code
      - aws cloudformation deploy
      - aws deploy create-deployment
      - aws amplify start-deployment
      - aws ecs update-service --force-new-deployment|--task-definition
      - az webapp|containerapp up
      - az webapp|functionapp deploy
      - az webapp|functionapp deployment source config-zip
      - azd up|deploy
      - func azure functionapp publish
      - kamal deploy|redeploy|rollback|setup
      - supabase functions deploy
      - convex deploy
      - shopify app deploy|release
      - render deploys create
      - doctl apps create-deployment
      - gh-pages
      - mkdocs gh-deploy
      - docusaurus deploy
      - surge ?*
    except:
      - command:
          - gcloud --no-promote|--no-traffic
          - cdk --no-execute
          - cdk --method=prepare-change-set
          - sam|aws --no-execute-changeset
          - aws --endpoint-url=http://localhost:*|http://127.0.0.1:*
          - az --slot|-s
          - func --slot
          - convex --preview-create|--preview-name
          - shopify --no-release
          - gh-pages --no-push|-n
          - fly --build-only
          - wrangler pages deploy|publish ...
          - surge list|whoami|login|logout|token ...
          - surge --preview
      - when: target.preview
      - command: gcloud
        when: $glob(command.operands, ['list', 'describe', 'read', 'triggers'])
    decision: ask
    reason: This deploys to the live service, since it names no preview or staging target.
    instead: Name a preview or staging target, or let the user deploy.

  # These go to a preview or a developer's own stage, or it is not known where, unless production is named.
  - id: deploys/production-named
    command:
      - serverless|sst deploy|rollback
      - cap deploy|deploy:rollback
      - dep|mina|vapor|zappa|chalice|swa|modal deploy
      - amplify push
      - eas update|update:republish|update:rollback
      - shopify hydrogen deploy
      - ansible-playbook *deploy*
      - gh workflow run *[Dd]eploy*
      - npm|pnpm|yarn|bun run deploy*|*:deploy*|*-deploy|promote*|rollback*|release:*|ship:*
      - pnpm|yarn|bun deploy[:_-]*|*:deploy*
      - yarn deploy
      - make|just|task|rake deploy*|*[:_-]deploy
      - deploy|deploy.sh|deploy.ps1|deploy-prod.sh|deploy_prod.sh|deploy-production.sh|deploy_production.sh
    when: target.production
    except:
      - command: [make|just -n, ansible-playbook --check|--syntax-check|--list-hosts]
      - when: $glob(command.operands, '*[:_-]{dry,dry-run,check,plan,diff,status,logs}')
    decision: ask
    reason: This deploys to production.
    instead: Deploy to a preview or to staging, and let the user release it.

  - id: deploys/git-remote
    command: git push heroku|heroku-*|dokku|production|prod|live
    except:
      # A branch may have such a name too.
      - when: $not($glob(command.operands[0], '{heroku,heroku-prod*,dokku,production,prod,live}'))
    decision: ask
    reason: A push to this remote deploys to production.
    instead: Push to the code host or a staging remote, and let the user deploy.

  # Cloudflare Pages takes the branch for the environment.
  - id: deploys/production-branch
    command: wrangler pages deploy|publish
    except:
      - command: wrangler --branch
        except: { command: wrangler --branch=main|master|production|prod }
      - when: $not('--branch' in command.options or git.branch in [null, 'main', 'master', 'production'])
    decision: ask
    reason: A deployment of the production branch goes live at once.
    instead: Give another name with --branch, which makes a preview.

exceptions:
  - rule: deploys/*
    command: ["* --help", "* -h", "* --dry-run", gh-pages|surge --version|-V]
    except:
      command: ["* --dry-run=false", "* --no-dry-run", cdk --dry-run, kamal -h]
    reason: Help and dry runs change nothing.
