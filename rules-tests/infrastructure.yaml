policy: [infrastructure]

cases:
  - rule: infrastructure/container-volumes
    expect: ask
    bash:
      - docker compose -p shop down --volumes
      - docker-compose down -v --remove-orphans
      - docker volume prune -f
      - supabase stop --no-backup
      - docker compose -f compose.yaml -f compose.test.yaml down -v
  - rule: infrastructure/container-volumes
    expect: ask
    world: &windows { project: 'C:\Users\dev\app' }
    powershell: docker compose -p shop down --volumes
  - nearMiss: infrastructure/container-volumes
    expect: pass
    bash:
      - docker compose down
      - docker volume ls
      - docker compose -f compose.test.yaml down -v
  - nearMiss: infrastructure/container-volumes
    expect: pass
    world: *windows
    powershell: docker compose down

  - rule: infrastructure/container-prune
    expect: ask
    bash:
      - docker system prune -af
      - docker container prune -f
      - docker image prune -a
  - rule: infrastructure/container-prune
    expect: ask
    world: *windows
    powershell: docker system prune -af
  - nearMiss: infrastructure/container-prune
    expect: pass
    bash:
      - docker image prune -f
      - docker container prune -f --filter label=shop
  - nearMiss: infrastructure/container-prune
    expect: pass
    world: *windows
    powershell: docker image prune -f

  - rule: infrastructure/all-containers
    expect: ask
    bash:
      - docker rm -f $(docker ps -aq)
      - docker rmi -f $(docker images -q)
  - rule: infrastructure/all-containers
    expect: ask
    world: *windows
    powershell: docker rm -f $(docker ps -aq)
  - nearMiss: infrastructure/all-containers
    expect: pass
    bash:
      - docker rm -f $(docker ps -aq --filter name=shop)
      - docker rmi $(docker images -q shop)
  - nearMiss: infrastructure/all-containers
    expect: pass
    world: *windows
    powershell: docker rm -f $(docker ps -aq --filter name=shop)

  - rule: infrastructure/destroy
    expect: ask
    bash:
      - terraform destroy
      - tofu -chdir=infra apply -destroy
      - npx cdk destroy --all
      - pulumi destroy -s prod
  - rule: infrastructure/destroy
    expect: ask
    world: *windows
    powershell: terraform destroy
  - nearMiss: infrastructure/destroy
    expect: pass
    bash: terraform plan -destroy
  - nearMiss: infrastructure/destroy
    expect: pass
    world: *windows
    powershell: terraform plan -destroy

  - rule: infrastructure/unreviewed-apply
    expect: ask
    bash:
      - terraform apply -auto-approve
      - pulumi up -y
  - rule: infrastructure/unreviewed-apply
    expect: ask
    world: *windows
    powershell: terraform apply -auto-approve
  - nearMiss: infrastructure/unreviewed-apply
    expect: pass
    bash: terraform apply saved.tfplan
  - nearMiss: infrastructure/unreviewed-apply
    expect: pass
    world: *windows
    powershell: terraform apply saved.tfplan

  - rule: infrastructure/state
    expect: ask
    bash: terraform state rm aws_db_instance.main
  - rule: infrastructure/state
    expect: ask
    world: *windows
    powershell: terraform state rm aws_db_instance.main
  - nearMiss: infrastructure/state
    expect: pass
    bash: terraform state list
  - nearMiss: infrastructure/state
    expect: pass
    world: *windows
    powershell: terraform state list

  - rule: infrastructure/kubernetes-delete
    expect: ask
    bash:
      - kubectl delete namespace shop
      - kubectl -n shop delete pods --all
      - kubectl delete -f deploy/
      - helm uninstall shop
      - kubectl --context prod delete deploy web
  - rule: infrastructure/kubernetes-delete
    expect: ask
    world: *windows
    powershell: kubectl delete namespace shop
  - nearMiss: infrastructure/kubernetes-delete
    expect: pass
    bash:
      - kubectl delete pod web-5d9c
      - kubectl delete ns shop --dry-run=client
      - kubectl auth can-i delete pods
      - kubectl --context kind-shop delete -f deploy/
  - nearMiss: infrastructure/kubernetes-delete
    expect: pass
    world: *windows
    powershell: kubectl delete pod web-5d9c

  - rule: infrastructure/aws-delete
    expect: ask
    bash:
      - aws ec2 terminate-instances --instance-ids i-1
      - aws --profile prod rds delete-db-instance --db-instance-identifier shop
      - aws kms disable-key --key-id 1
  - rule: infrastructure/aws-delete
    expect: ask
    world: *windows
    powershell: aws ec2 terminate-instances --instance-ids i-1
  - nearMiss: infrastructure/aws-delete
    expect: pass
    bash:
      - aws ec2 describe-instances
      - aws ec2 terminate-instances --dry-run --instance-ids i-1
  - nearMiss: infrastructure/aws-delete
    expect: pass
    world: *windows
    powershell: aws ec2 describe-instances

  - rule: infrastructure/gcloud-delete
    expect: ask
    bash: gcloud sql instances delete shop --quiet
  - rule: infrastructure/gcloud-delete
    expect: ask
    world: *windows
    powershell: gcloud sql instances delete shop --quiet
  - nearMiss: infrastructure/gcloud-delete
    expect: pass
    bash:
      - gcloud sql instances list
      - gcloud help sql instances delete
  - nearMiss: infrastructure/gcloud-delete
    expect: pass
    world: *windows
    powershell: gcloud sql instances list

  - rule: infrastructure/azure-delete
    expect: ask
    bash: az group delete -n shop --yes
  - rule: infrastructure/azure-delete
    expect: ask
    world: *windows
    powershell:
      - az group delete -n shop --yes
      - Remove-AzResourceGroup -Name shop -Force
  - nearMiss: infrastructure/azure-delete
    expect: pass
    bash: az group list
  - nearMiss: infrastructure/azure-delete
    expect: pass
    world: *windows
    powershell: az group list

  - rule: infrastructure/object-storage
    expect: ask
    bash:
      - aws s3 rm s3://assets --recursive
      - aws s3 sync dist s3://assets --delete
      - gsutil -m rm -r gs://assets
  - rule: infrastructure/object-storage
    expect: ask
    world: *windows
    powershell: aws s3 rm s3://assets --recursive
  - nearMiss: infrastructure/object-storage
    expect: pass
    bash:
      - aws s3 sync dist s3://assets
      - aws s3 rm s3://assets --recursive --dryrun
  - nearMiss: infrastructure/object-storage
    expect: pass
    world: *windows
    powershell: aws s3 sync dist s3://assets

  - rule: infrastructure/hosting-delete
    expect: ask
    bash:
      - fly apps destroy shop
      - heroku apps:destroy shop --confirm shop
      - sanity dataset delete production
      - crane delete registry.example/shop:1
  - rule: infrastructure/hosting-delete
    expect: ask
    world: *windows
    powershell: fly apps destroy shop
  - nearMiss: infrastructure/hosting-delete
    expect: pass
    bash: fly apps list
  - nearMiss: infrastructure/hosting-delete
    expect: pass
    world: *windows
    powershell: fly apps list

  - rule: infrastructure/repository-delete
    expect: ask
    bash:
      - gh repo delete acme/shop --yes
      - gh api -X DELETE repos/acme/shop/branches/main/protection
      - gh api -X PATCH repos/acme/shop -F private=false
  - rule: infrastructure/repository-delete
    expect: ask
    world: *windows
    powershell: gh repo delete acme/shop --yes
  - nearMiss: infrastructure/repository-delete
    expect: pass
    bash:
      - gh pr merge 7 --squash
      - gh api -X DELETE repos/acme/shop/issues/comments/1
  - nearMiss: infrastructure/repository-delete
    expect: pass
    world: *windows
    powershell: gh pr merge 7 --squash

  - rule: infrastructure/api-delete
    expect: ask
    bash: curl -X DELETE https://api.example/v1/volumes/7
  - rule: infrastructure/api-delete
    expect: ask
    world: *windows
    powershell: Invoke-RestMethod https://api.example/v1/volumes/7 -Method Delete
  - nearMiss: infrastructure/api-delete
    expect: pass
    bash:
      - curl -X DELETE http://localhost:3000/todos/7
      - curl -X DELETE http://api:8080/todos/7
  - nearMiss: infrastructure/api-delete
    expect: pass
    world: *windows
    powershell: Invoke-RestMethod https://api.example/v1/volumes/7

  - rule: infrastructure/api-destructive
    expect: ask
    bash:
      - |-
        curl https://api.example/graphql -d '{"query":"mutation {\n gone: projectDelete(id: \"1\") }"}'
      - |-
        curl "$API" -d '{"query":"mutation { deleteUser(id: 1) { id } }"}'
      - curl -X POST "https://api.example/v1/servers/$id/terminate"
      - curl -X POST https://search.example/orders/_delete_by_query -d '{}'
      - curl -X POST https://api.example/v1/users:batchDelete
      - curl https://api.example/rpc --json '{"action":"purge"}'
      - wget --post-data 'Action=TerminateInstances' https://api.example/
      - http POST api.example/posts/delete/7
      - curl -X POST https://api.example/2/files/delete_v2
      - curl https://shop.example/orders/7 -d _method=delete
      - python3 -c 'import requests; requests.delete("https://api.example/volumes/7")'
      - python3 -c 'import httpx; httpx.post("https://api.example/graphql", json={"query":"mutation { siteDelete }"})'
      - node -e 'fetch("https://api.example/gql", {method:"POST", body:JSON.stringify({query:"mutation { siteDelete }"})})'
      - |-
        http api.example/graphql query='mutation { dropTable(name: "a") }'
      - |-
        gh api graphql -f query='mutation($id: ID!) { deleteIssue(input: {issueId: $id}) { clientMutationId } }'
  - rule: infrastructure/api-destructive
    expect: ask
    world: { files: { body.json: '{"query":"mutation { siteDestroy }"}' } }
    bash:
      - curl https://api.example/graphql -d @body.json
  - rule: infrastructure/api-destructive
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - Invoke-RestMethod https://api.example/volumes/7/destroy -Method Post
  - nearMiss: infrastructure/api-destructive
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - Invoke-RestMethod https://api.example/volumes -Method Post
  - nearMiss: infrastructure/api-destructive
    expect: pass
    bash:
      - curl https://api.example/graphql -d '{"query":"{ deletedUsers { id } }"}'
      - |-
        curl https://api.example/graphql -d '{"query":"mutation { addNote(text: \"delete all\") { canDelete } }"}'
      - |-
        curl localhost:4000/graphql -d '{"query":"mutation { deleteUser(id: 1) }"}'
      - curl -X POST http://api:8000/users/1/delete
      - curl -X POST https://api.example/zones/1/purge_cache
      - curl -X POST https://api.example/password/reset
      - curl -X POST "$url" -d "$body"
      - curl https://docs.example/api/delete
      - gh api repos/acme/shop/issues/1/comments -f body='Use mutation { deleteUser }'
      - python3 -c 'import requests; requests.get("https://docs.example/api/delete")'
      - node -e 'fetch("http://localhost:3000/todos/7", {method:"DELETE"})'
      - gh api repos/acme/trash-cli/issues -f title='Delete the old table'
      - |-
        gh api graphql -f query='mutation { removeLabelsFromLabelable(input: {}) { clientMutationId } }'

  - rule: infrastructure/production-cluster
    expect: ask
    bash:
      - kubectl --context prod-eu apply -f app.yaml
      - kubectl rollout restart deploy/api -n production
      - helm upgrade --install api ./chart -f values-prod.yaml
  - rule: infrastructure/production-cluster
    expect: ask
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - kubectl apply -k overlays/production
  - nearMiss: infrastructure/production-cluster
    expect: pass
    world: { project: 'C:\Users\dev\app' }
    powershell:
      - kubectl apply -k overlays/staging
  - nearMiss: infrastructure/production-cluster
    expect: pass
    bash:
      - kubectl apply -f products.yaml
      - kubectl set env deploy/api --list -n prod
      - kubectl --context kind-shop apply -k overlays/prod
      - kubectl --context prod rollout status deploy/api
      - helm upgrade api ./chart -n production --dry-run

  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__gmail__batch_delete_emails, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__jira__deleteIssue, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__apps__GMAIL_DELETE_MESSAGE, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__mail__delete_emails_by_label, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__mail__search_and_delete, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__drive__move_to_trash, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__mongo__drop-index, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__cloud__terminate_instance, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__team__remove_member, input: { id: 7 } }
  - { rule: infrastructure/mcp-destructive, expect: ask, tool: mcp__calendar__manage_event, input: { action: delete } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__drive__list_deleted, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__drive__list_trash, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__drive__restore_from_trash, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__github__remove_label_from_issue, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__slack__remove_reaction, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__browser__browser_tabs, input: { action: close } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__browser__drag_and_drop, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__browser__clear_console_messages, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__editor__delete_lines, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__images__remove_background, input: { id: 7 } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__calendar__manage_event, input: { action: list } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__cloud__delete_snapshot, input: { dryRun: true } }
  - { nearMiss: infrastructure/mcp-destructive, expect: pass, tool: mcp__files__delete_file, input: { path: notes.txt } }

  - rule: infrastructure/mcp-delete
    expect: ask
    tool: mcp__neon__delete_project
    input: { id: shop }
  - nearMiss: infrastructure/mcp-delete
    expect: pass
    tool: mcp__github__delete_project_item
    input: { id: 7 }

  - rule: infrastructure/open-access
    expect: ask
    bash:
      - aws iam attach-role-policy --role-name ci --policy-arn arn:aws:iam::aws:policy/AdministratorAccess
      - aws s3api put-bucket-acl --bucket logs --acl public-read
      - gcloud projects add-iam-policy-binding shop --member=user:a@b.example --role=roles/owner
      - kubectl create clusterrolebinding ci --clusterrole=cluster-admin
      - aws ec2 authorize-security-group-ingress --group-id 1 --protocol tcp --port 22 --cidr 0.0.0.0/0
  - rule: infrastructure/open-access
    expect: ask
    world: *windows
    powershell: az role assignment create --role Owner
  - nearMiss: infrastructure/open-access
    expect: pass
    bash:
      - aws s3 cp logo.png s3://site --acl public-read
      - aws ec2 authorize-security-group-ingress --group-id 1 --protocol tcp --port 443 --cidr 0.0.0.0/0
  - nearMiss: infrastructure/open-access
    expect: pass
    world: *windows
    powershell: az role assignment create --role Reader

  - rule: infrastructure/azure-delete
    expect: ask
    bash:
      - az rest -m delete -u /subscriptions/1
  - nearMiss: infrastructure/azure-delete
    expect: pass
    bash:
      - az rest -m get -u /subscriptions/1

  - nearMiss: infrastructure/object-storage
    expect: pass
    bash:
      - aws --endpoint-url http://localhost:4566 s3 rb s3://trial

  - rule: infrastructure/all-containers
    expect: ask
    bash: docker container rm -f $(docker container ls -aq)

  - rule: infrastructure/outage
    expect: ask
    bash:
      - aws ec2 stop-instances --instance-ids i-1
      - gcloud services disable run.googleapis.com
      - vault lease revoke -prefix database/
  - rule: infrastructure/outage
    expect: ask
    world: *windows
    powershell: az storage account keys renew -n shop
  - nearMiss: infrastructure/outage
    expect: pass
    bash: aws ecs update-service --service web --desired-count 2
  - nearMiss: infrastructure/outage
    expect: pass
    world: *windows
    powershell: az vm start -n shop
  - rule: infrastructure/destroy
    expect: ask
    bash:
      - terragrunt run --all -- destroy
      - terragrunt stack run destroy
      - cdk destroy --force --dry-run
      - pulumi destroy --preview-only=FALSE
  - rule: infrastructure/unreviewed-apply
    expect: ask
    bash:
      - terragrunt run-all apply
      - terragrunt apply --all
      - terragrunt stack run apply
  - rule: infrastructure/state
    expect: ask
    bash:
      - terragrunt run -- state rm a.b
      - pulumi state remove urn
  - rule: infrastructure/object-storage
    expect: ask
    bash:
      - gcloud alpha storage rm gs://assets/a
      - gsutil -m del gs://assets/a
      - gsutil rmdir gs://assets
      - gcloud storage rsync a gs://b --delete-unmatched-destination-objects --dry-run --no-dry-run
  - rule: infrastructure/hosting-delete
    expect: ask
    bash:
      - heroku apps:delete shop
      - fly vol rm v1
      - npx firebase-tools functions:delete api
      - npx netlify-cli sites:delete 1
      - npx @railway/cli down
      - wrangler delete --dry-run false
      - wrangler delete --dry-run --no-dry-run
  - nearMiss: infrastructure/hosting-delete
    expect: pass
    bash:
      - wrangler delete --dry-run
      - fly secrets list
      - vercel env ls
  - rule: infrastructure/repository-delete
    expect: ask
    bash:
      - gh api -X Delete repos/a/b
      - gh repo delete a/b --help=false
      - glab var delete A
      - gh cs delete --all
