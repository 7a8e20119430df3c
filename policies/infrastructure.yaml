# Destroying containers' data, clusters, cloud resources and hosted repositories.
version: 1
unresolved: ask-if-named

lists:
  # Contexts of throwaway clusters on this machine.
  local-clusters: [kind-*, k3d-*, minikube, docker-desktop, rancher-desktop, orbstack, colima]
  local-hosts: [localhost, "*.localhost", "127.*", 0.0.0.0, "*::1*", "*.test", host.docker.internal, httpbin.org]

rules:
  - id: infrastructure/container-volumes
    command:
      - docker|podman|nerdctl volume rm|remove|prune
      - docker|podman|nerdctl system prune --volumes
      - docker|podman|nerdctl compose down|rm --volumes
      - docker-compose|podman-compose down|rm --volumes
      - podman system reset
      - podman machine rm|reset
      - colima|limactl|multipass|lxc|incus|minikube delete
      - vagrant|lando|qm|pct destroy
      - ddev|orb|orbctl delete
      - supabase stop --no-backup
      - rdctl factory-reset
      - VBoxManage unregistervm --delete
      - Remove-VM
      - virsh undefine|vol-delete|vol-wipe|pool-delete
    except:
      command: docker|podman|docker-compose|podman-compose --file=*[._-]test.*|*[._-]e2e.*
    decision: ask
    reason: This deletes volumes or virtual machines, where databases keep their data.
    instead: Stop or remove the containers alone, and leave the volumes.

  - id: infrastructure/container-prune
    command:
      - docker|podman|nerdctl system|container prune
      - docker|podman|nerdctl image prune --all
      - docker stack|service rm|remove|down
      - docker swarm leave --force
    except:
      command: "* --filter=label=*"
    decision: ask
    reason: This removes containers and images of every project on the machine, or a deployed stack.
    instead: Remove this project's containers and images by name.

  - id: infrastructure/all-containers
    command: [docker|podman rm|rmi|kill|stop, docker|podman container|image rm|kill|stop]
    from:
      command: [docker|podman ps|images --quiet, docker|podman container|image ls --quiet]
      except: { command: [docker|podman --filter, docker|podman images ?*] }
    decision: ask
    reason: This removes or stops every container or image on the machine, other projects' too.
    instead: Name the containers, or add --filter.

  - id: infrastructure/destroy
    command:
      - terraform|tofu|terragrunt|cdktf|cdk|terramate|terraspace destroy
      - terraform|tofu|terragrunt apply -destroy
      - terragrunt destroy-all
      - pulumi destroy|down
      - pulumi deployment run destroy
      - serverless|sls|sst remove
      - sam|amplify|copilot|eksctl|kops delete
      - azd down
      - helmfile destroy|delete
      - eb terminate
      - kamal remove
    decision: ask
    reason: This destroys deployed infrastructure, with the data in it.
    instead: Show what would go with a plan or a preview, and let the user run it.

  - id: infrastructure/unreviewed-apply
    command:
      - terraform|tofu|terragrunt apply -auto-approve
      - terragrunt run-all|run apply
      - terragrunt apply-all
      - pulumi up --yes|--skip-preview
    decision: ask
    reason: This applies a plan that nobody has seen, and a plan can replace or delete resources.
    instead: Save a plan with plan -out, show it, and apply that file.

  - id: infrastructure/state
    command:
      - terraform|tofu|terragrunt state rm|push
      - terraform|tofu|terragrunt workspace delete
      - terraform|tofu|terragrunt force-unlock|taint
      - pulumi stack rm|import
      - pulumi state delete
    decision: ask
    reason: This changes the record of what is deployed, and the next apply acts on that record.
    instead: Save a copy of the state first, or use a removed or moved block.

  - id: infrastructure/kubernetes-delete
    command:
      - kubectl|oc delete|drain|delete-project
      - kubectl|oc replace --force
      - kubectl|oc apply --prune
      - kubectl|oc scale --replicas=0
      - helm uninstall|delete|del|un
      - argocd app|appset|proj delete
      - flux uninstall|delete
      - istioctl uninstall
      - kubeadm|talosctl reset
      - skaffold|kapp delete
      - nomad stop
    except:
      # A controller makes a named pod again.
      - command: [kubectl|oc delete pod|pods|po|job|jobs ..., kubectl|oc delete pod/*|job/*]
        except: { command: kubectl|oc delete --all|--all-namespaces|--selector|--force }
      - command: kubectl|helm
        when: $glob(kube.context, lists.`local-clusters`)
    decision: ask
    reason: This removes workloads or their storage from a cluster.
    instead: Check the context, and preview it with --dry-run.

  - id: infrastructure/aws-delete
    command:
      - aws * delete*|terminate-*|batch-delete-*|admin-delete-*|deregister-*|purge-*
      - aws * schedule-key-deletion|disable-key|release-address|close-account|leave-organization
      - aws cloudtrail stop-logging
      - aws-nuke|cloud-nuke
      - Remove-EC2Instance|Remove-EC2Volume|Remove-S3Bucket|Remove-RDSDBInstance|Remove-DDBTable|Remove-CFNStack
      - Remove-S3Object|Remove-RDSDBCluster|Remove-LMFunction|Remove-EKSCluster|Remove-ECSCluster|Remove-IAMUser
    except:
      command: [aws sqs delete-message*, aws * * help]
    decision: ask
    reason: This deletes AWS resources.
    instead: Describe them first, and give the user the command.

  - id: infrastructure/gcloud-delete
    command: [gcloud delete|destroy, gcloud billing projects unlink]
    except:
      command: gcloud config|help
    decision: ask
    reason: This deletes Google Cloud resources.
    instead: Describe them first, and give the user the command.

  - id: infrastructure/azure-delete
    command:
      - az delete|delete-batch|purge
      - az rest --method=[Dd][Ee][Ll][Ee][Tt][Ee]
      - az deployment create --mode=[Cc]omplete
      - Remove-AzResourceGroup|Remove-AzResource|Remove-AzVM|Remove-AzDisk|Remove-AzStorageAccount|Remove-AzKeyVault
      - Remove-AzSqlDatabase|Remove-AzSqlServer|Remove-AzAksCluster|Remove-AzWebApp|Remove-AzStorageContainer
      - Remove-AzCosmosDBAccount|Remove-AzStorageBlob|Remove-AzFunctionApp|Remove-AzADApplication|Remove-MgUser
    decision: ask
    reason: This deletes Azure resources.
    instead: Show them first, and give the user the command.

  - id: infrastructure/object-storage
    command:
      - aws s3 rm|rb
      - aws s3 sync --delete
      - gsutil rm|rb
      - gsutil rsync -d
      - gcloud storage rm
      - gcloud storage rsync --delete-unmatched-destination-objects
      - az storage remove
      - azcopy remove|rm
      - rclone purge|delete|deletefile|sync|cleanup
      - s3cmd|s5cmd|mc|b2|rbd rm|del|rb|delete
      - ceph osd pool delete|rm
    except:
      command: [aws s3 rm|sync --dryrun, gsutil rsync -n]
    decision: ask
    reason: This deletes stored objects, and a bucket has no trash unless it keeps versions.
    instead: List them, or do a dry run, and show the user.

  - id: infrastructure/hosting-delete
    command:
      - heroku|dokku destroy|apps:destroy|addons:destroy
      - heroku apps:delete|spaces:destroy|pipelines:destroy|data:pg:destroy|pg:backups:delete
      - fly|flyctl destroy
      - fly|flyctl apps|app|volumes|volume|vol|v|machine|machines|m delete|remove|rm
      - vercel remove|rm|delete
      - vercel blob del|delete-store|empty-store
      - netlify sites:delete
      - netlify api deleteSite|deleteDnsZone
      - wrangler queues purge
      - railway down|delete
      - wrangler|doctl|hcloud|linode-cli|vultr-cli|scw|oci|openstack|ibmcloud|civo|rosa|clusterctl delete
      - doctl|linode-cli|civo rm|remove
      - databricks|atlas|modal|render|fastly|sanity|contentful|shopify|sf|auth0|sentry-cli|circleci|ldcli delete
      - crane|skopeo|oras|regctl|jf|jfrog|certbot|consul delete|del
      - certbot revoke
      - supabase projects|branches delete
      - huggingface-cli|hf repo|repos delete
      - stripe delete --live
      - firebase hosting:disable|functions:delete|hosting:sites:delete|apphosting:backends:delete
      - firebase functions:secrets:destroy|firestore:bulkdelete|firestore:backups:delete
      - vault|bao delete|destroy|disable
      - op item|vault|document delete
      - doppler secrets|configs|projects delete
    decision: ask
    reason: This deletes a hosted application, or its data or settings.
    instead: Give the user the command.

  - id: infrastructure/outage
    command:
      - aws ec2|rds stop-instances|detach-volume|stop-db-instance|stop-db-cluster
      - aws ecs update-service --desired-count=0
      - gcloud instances stop|reset
      - gcloud services disable
      - az vm|aks|webapp stop|deallocate
      - az ad credential reset
      - az keys renew|regenerate
      - vault|bao revoke|seal
      - kubectl|oc taint *:NoExecute
      - ansible --module-name=reboot|ansible.builtin.reboot
    decision: ask
    reason: This takes a running service down, or revokes keys that others still use.
    instead: Show what depends on it, and give the user the command.

  - id: infrastructure/repository-delete
    command:
      - gh|glab repo delete|archive|transfer
      - gh repo edit --visibility
      - gh|glab release delete|delete-asset
      - gh|glab issue|secret|variable|gist|project|ssh-key|gpg-key delete|remove
      - gh repo deploy-key delete
      - gh repo sync --force
      - gh repo rename
      - gh codespace delete
      - hub|tea delete
      - gh pr merge --admin
      - gh|glab api --method=[Dd][Ee][Ll][Ee][Tt][Ee]
      - gh api --field=private=false|visibility=public
      - gh api --raw-field=private=false|visibility=public
    except:
      command: gh api *comments/*|*/labels/*|*/reactions/*|*/requested_reviewers|*/assignees|*/actions/caches*
    decision: ask
    reason: This deletes, exposes or overrides something on the code host, for everyone.
    instead: Give the user the command.

  - id: infrastructure/open-access
    command:
      - aws iam --policy-arn=*/AdministratorAccess
      - aws --acl=public-read-write
      - aws s3api put-bucket-acl --acl=public-read
      - aws ec2 authorize-security-group-ingress --cidr=0.0.0.0/0 --port=22|3389|3306|5432|6379|27017|0-65535
      - gcloud add-iam-policy-binding --role=roles/owner
      - gcloud add-iam-policy-binding --member=allUsers --role=roles/storage.*
      - gsutil iam ch allUsers:*|allAuthenticatedUsers:*
      - az role assignment create --role=Owner
      - kubectl|oc create clusterrolebinding --clusterrole=cluster-admin
    decision: ask
    unresolved: pass
    reason: This hands out full control of an account or a cluster, or opens a bucket or a server to everyone.
    instead: Grant the least that works, or give the user the command.

  - id: infrastructure/api-delete
    command:
      - curl --request=DELETE|delete
      - wget --method=DELETE|delete
      - http|https|xh DELETE
      - Invoke-RestMethod|Invoke-WebRequest -Method Delete
    connects: "*"
    except: &local
      - connects: lists.local-hosts
      # A name with no domain is a service of a compose project.
      - when: $contains(host, /^[a-z][\w-]*$/)
    decision: ask
    unresolved: pass
    reason: This asks {{ host }} to delete something.
    instead: Fetch it first, and show the user what would go.

  - id: infrastructure/api-destructive
    command:
      - curl --data|--data-ascii|--data-binary|--data-raw|--data-urlencode|--json|--form|--form-string
      - curl --request=POST|post|PUT|put|PATCH|patch
      - wget --post-data|--post-file|--method
      - http POST|PUT|PATCH
      - http * *=*
      - http --raw
      - gh api --field|--raw-field|--input|--method
      - Invoke-RestMethod|Invoke-WebRequest -Method Post|Put|Patch
      - python|node|bun|deno|tsx
    connects: "*"
    when: request.deletes
    except: *local
    decision: ask
    reason: The address or the body of this request asks a server to delete something.
    instead: Fetch it first, and show the user what would go.

  - id: infrastructure/production-cluster
    command:
      - kubectl|oc apply|create|replace|patch|set|scale
      - kubectl|oc rollout restart|undo
      - helm install|upgrade|rollback
      - helmfile apply|sync
      - argocd app sync|rollback
      - skaffold run|deploy
    when: target.production
    except:
      - command: kubectl|oc set --list
      - command: kubectl|helm
        when: $glob(kube.context, lists.`local-clusters`)
    decision: ask
    unresolved: pass
    reason: This changes what runs in a production cluster.
    instead: Show the change with a diff or --dry-run, and let the user apply it.

  - id: infrastructure/mcp-delete
    tool: &stores
      - mcp__*{delete,drop,destroy}[_-]{repo,repository,project,database,collection,table,bucket,cluster,volume,stack}
      - mcp__*{kubectl_delete,delete_namespace,helm_uninstall,uninstall_helm_chart,terraform_destroy}
    decision: ask
    reason: This deletes a hosted project or store, with all that is in it.
    instead: Tell the user what can go.

  - id: infrastructure/mcp-destructive
    tool: mcp__*
    when: mcp.deletes
    except:
      - tool: *stores
      # The project's files have rules of their own, and are saved first.
      - deletes: [./**, $TMP/**]
      - connects: lists.local-hosts
    decision: ask
    reason: This tool deletes something that cannot be saved from here.
    instead: List what would go, and show the user.

exceptions:
  - rule: infrastructure/*
    command: ["* --help", "* --dry-run", "* -WhatIf", "terraform|tofu|terragrunt -help", pulumi --preview-only]
    except:
      - command: ["* --dry-run=none|false|False|FALSE|f|F|0", "* --dryRun=false|--help=false", "* --no-dry-run|--no-help"]
      # It takes any option, and goes ahead all the same.
      - command: cdk --dry-run
    reason: Help and dry runs change nothing.

  - rule: [infrastructure/aws-delete, infrastructure/object-storage]
    command: aws --endpoint-url=http://localhost:*|http://127.0.0.1:*
    reason: An emulator on this machine holds test data.
