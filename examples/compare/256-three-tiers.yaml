platform: dgx-h100
nodes: 256
compute: {tiers: 3}
