# A live token stays out of the files that git keeps, and a mask never takes a secret's place in any file.
version: 1
unresolved: pass

rules:
  - id: tokens/write
    writes: "*"
    content: $SECRETS
    when: file.versioned
    except:
      # These are the place for a secret. Adding one to git is stopped in its turn.
      - writes: [.env, .env.*, .env-*, .env_*, "?*.env", .envrc, .dev.vars, .dev.vars.*]
        except: { writes: ["*{example,sample,template}*", "*.{dist,tpl,tmpl,defaults,schema}"] }
      # They send the text, and write the answer.
      - &clients { command: curl|wget|http|https|xh|Invoke-WebRequest|Invoke-RestMethod }
    decision: ask
    reason: This puts a live token or password in {{ file.name }}, which git tracks or would track.
    instead: Keep it in an ignored env file and refer to the variable. In an example, use a placeholder such as xxxxxxxx.

  - id: tokens/write-mask
    writes: "*"
    content: $MASKS
    except:
      - *clients
      - command: [grep|egrep|fgrep|rg|findstr|Select-String, git grep|log]
    decision: deny
    reason: A mask only hides a secret from you. It is not in {{ file.name }}, and writing it there would lose the real value.
    instead: Edit the text around it, with no [hookrail-masked:NAME] in the old or new text, or refer to the variable.

  - id: tokens/send-mask
    tool: mcp__*__{write,create,update,edit,replace,push,put,upload,set}*
    content: $MASKS
    decision: deny
    reason: A mask only hides a secret from you, and storing it would lose the real value.
    instead: Change only the parts that hold no [hookrail-masked:NAME], or ask the user to set the value.
