policy: [masking]

cases:
  - name: Masking comes after a call, and stops none
    expect: pass
    bash: docker compose config
