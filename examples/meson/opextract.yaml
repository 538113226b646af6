headers: include/net/ops
base: net::Op
