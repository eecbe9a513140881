# 16 nodes as a BasePOD: rails share leaves, and storage is on Ethernet.
platform: dgx-h100
nodes: 16
reference: basepod
