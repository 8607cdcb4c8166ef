repo:
  namespace: ticktree
  api: v2.0
