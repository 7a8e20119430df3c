# Masks secrets in what tools return, before Claude sees it.
version: 1

mask:
  # An answer is the user's own message to Claude, as a prompt is.
  exceptTools: [AskUserQuestion]
