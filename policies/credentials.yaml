# Keeps credentials out of the text that the agent writes or sends: files, messages and MCP arguments.
version: 1
unresolved: pass

lists:
  credential-patterns:
    - '-----BEGIN (?:[A-Z]+ )*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+[A-Za-z0-9+/]{20}'
    - \b(?:AKIA|ASIA)[A-Z2-7]{15}[A-DF-Z2-7]\b|\b(?:AKIA|ASIA)[A-Z2-7]{14}[A-KM-Z2-7]E\b # AWS, but not ...EXAMPLE
    - \bgh[pousr]_[A-Za-z0-9]{36}|\bgithub_pat_\w{60} # GitHub
    - \bglpat-[\w-]{20} # GitLab
    - \bsk-(?:ant-[a-z]+\d\d|proj|svcacct)-[\w-]{40} # Anthropic, OpenAI
    - \bAIza[\w-]{35} # Google
    - \bxox[abprs]-\d{8,}-[\w-]{10}|hooks\.slack\.com/services/T\w+/B\w+/\w{20} # Slack
    - \b[sr]k_live_[A-Za-z0-9]{20} # Stripe
    - \bnpm_[A-Za-z0-9]{36}|\bpypi-AgE[\w-]{50}|\bhf_[A-Za-z]{34} # npm, PyPI, Hugging Face
    - \bSG\.[\w-]{22}\.[\w-]{43} # SendGrid
    - AccountKey=[A-Za-z0-9+/]{86}== # Azure Storage

rules:
  - id: credentials/in-text
    content: lists.credential-patterns
    except:
      writes: [.env, .env.local, .env.*.local]
    decision: deny
    reason: This text holds what looks like a real credential.
    instead: Read it from an environment variable, and write a placeholder in examples.
