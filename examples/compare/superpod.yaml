# The same 16 nodes as the start of a SuperPOD unit, with a leaf for each rail.
platform: dgx-h100
nodes: 16
reference: superpod
