policy: [deploys]

cases:
  - rule: deploys/production
    expect: ask
    bash:
      - npx vercel --prod --yes
      - vercel deploy --prebuilt --target production
      - vercel promote dpl_1
      - vercel rollback
      - netlify deploy -p --dir dist
      - deno deploy --prod
      - shopify theme push --allow-live --theme 12
      - az webapp deployment slot swap -g shop -n shop --slot staging
  - rule: deploys/production
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - vercel --prod
  - nearMiss: deploys/production
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - vercel deploy
  - nearMiss: deploys/production
    expect: pass
    bash:
      - vercel
      - vercel build --prod
      - vercel ls --prod
      - vercel env pull --environment production
      - vercel promote status
      - vercel deploy "$dir"
      - netlify deploy --dir dist
      - shopify theme push --unpublished

  - rule: deploys/live-by-default
    expect: ask
    bash:
      - firebase deploy
      - firebase deploy --only functions:test
      - firebase deploy --project "$project"
      - npx wrangler@latest deploy
      - wrangler deploy --env production
      - flyctl deploy --remote-only
      - railway up -d
      - gcloud run deploy api --source . --region us-east1
      - gcloud beta app deploy
      - cdk deploy --all
      - sam deploy
      - az webapp up -n shop
      - kamal deploy
      - npx convex deploy
      - npx gh-pages -d dist
      - surge dist shop.example
  - rule: deploys/live-by-default
    expect: ask
    world: { files: { package.json: '{"scripts":{"ship":"wrangler deploy"}}' } }
    bash:
      - npm run ship
  - rule: deploys/live-by-default
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - firebase deploy
  - nearMiss: deploys/live-by-default
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - firebase deploy -P staging
  - nearMiss: deploys/live-by-default
    expect: pass
    bash:
      - firebase deploy -P shop-staging
      - firebase hosting:channel:deploy fix
      - firebase emulators:start
      - wrangler deploy --dry-run
      - wrangler deploy -e preview
      - wrangler versions upload
      - fly deploy -c fly.staging.toml
      - fly deploy --build-only
      - gcloud app deploy --no-promote
      - gcloud run deploy api --no-traffic
      - gcloud run revisions list --service deploy
      - cdk deploy ShopDevStack
      - AWS_PROFILE=sandbox sam deploy
      - kamal deploy -d pre-prod
      - convex deploy --preview-create fix
      - surge list

  - rule: deploys/production-named
    expect: ask
    bash:
      - sls deploy -s prod
      - npx sst deploy --stage production
      - bundle exec cap production deploy
      - eas update --channel production
      - npm run deploy:prod
      - pnpm deploy:production
      - yarn deploy --env production
      - make deploy ENV=prod
      - ./scripts/deploy.sh production
      - bash deploy-prod.sh
      - gh workflow run deploy.yml -f environment=production
  - rule: deploys/production-named
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - npm run deploy:prod
  - nearMiss: deploys/production-named
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - npm run deploy:staging
  - nearMiss: deploys/production-named
    expect: pass
    bash:
      - serverless deploy
      - cap staging deploy
      - eas update --branch preview --message 'fix for production'
      - NODE_ENV=production npm run deploy:staging
      - npm run build:prod
      - npm run deploy:prod:dry-run
      - pnpm deploy --prod out
      - make -n deploy-prod

  - rule: deploys/git-remote
    expect: ask
    bash:
      - git push heroku dev:main
      - git push production main
  - rule: deploys/git-remote
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - git push heroku main
  - nearMiss: deploys/git-remote
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - git push origin main
  - nearMiss: deploys/git-remote
    expect: pass
    bash:
      - git push heroku-staging main
      - git push origin heroku-fix
      - git push "$remote" main
      - git push -n heroku main

  - rule: deploys/production-branch
    expect: ask
    world: { branch: main }
    bash:
      - wrangler pages deploy dist --branch main
      - wrangler pages deploy dist
  - rule: deploys/production-branch
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - wrangler pages deploy dist --branch=main
  - nearMiss: deploys/production-branch
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - wrangler pages deploy dist --branch=fix
  - nearMiss: deploys/production-branch
    expect: pass
    bash:
      - wrangler pages deploy dist --branch fix-menu
