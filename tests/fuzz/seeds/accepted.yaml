# Why.
- change: op-removed
  cause: "op removed"
  reason: Unused
  ops: [n::A, n::B]
