# Approves steps that only look at the project, so that they need no prompt. Any restricting rule still wins.
version: 1
extends: [secrets]

rules:
  - id: read-only/look
    readonly: true
    except:
      - connects: "*"
      # The environment holds tokens.
      - command:
          - env|printenv|envsubst|set|export|declare|readonly
          - ps --format=*env*
          - ps -O=*env*
          - "Get-ChildItem|Get-Item|Get-Content|Select-String env:?*|env:"
          - Get-CimInstance|Get-WmiObject *Win32_Environment*
      - reads: //**
        except: { reads: [./**, $TMP/**] }
    decision: allow
    reason: This only looks.
