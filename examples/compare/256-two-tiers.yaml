platform: dgx-h100
nodes: 256
