# Approves steps that only look at the project, so that they need no prompt. Any restricting rule still wins.
version: 1
extends: [secrets]

rules:
  - id: read-only/look
    readonly: true
    except:
      - connects: "*"
      # The environment holds tokens.
      - command: [env|printenv|envsubst|set|export|declare, "Get-ChildItem|Get-Item env:?*|env:"]
      # These languages can reach the environment, or load other files.
      - command:
          - jq|yq env*|*[!a-zA-Z._]env*|*ENV*|load*|*[!a-zA-Z._]load*|import*|include*
          - awk *ENVIRON*|*@load*|*@include*
      - reads: //**
        except: { reads: [./**, $TMP/**] }
    decision: allow
    reason: This only looks.
