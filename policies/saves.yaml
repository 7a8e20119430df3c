# Saves what a call would destroy and nothing else holds, so that `policy undo` can bring it back.
version: 1
extends: [rebuildable]

saves:
  checkpoints: true

rules:
  - id: saves/files
    writes: //**
    except:
      - writes: $TMP/*/**
        except: { writes: [./**, ~/**] }
      # Such a call's own input holds what it replaces, and the checkpoint has the user's version.
      - { tool: [Edit, MultiEdit], writes: ./** }
    save: true
    reason: This destroys content that exists nowhere else.
    instead: Move it to another folder, or let the user delete it.

  - id: saves/temporary
    writes: $TMP/*/**
    except: { writes: [./**, ~/**] }
    save: try
    reason: This destroys content in a temporary folder.

  - id: saves/git
    command: git
    save: true
    reason: This discards work that exists nowhere else.
    instead: Commit it to a branch first.
