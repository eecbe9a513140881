# Names, partitions and addresses for the exports.
name: Oslo
platform: dgx-h100
nodes: 31
oob: {shares: inband}
names:
  node: "dgx{n:3}"
  switch: "{cluster}-{name}"
infiniband:
  partitions:
    - {name: research, hosts: "dgx[001-016]"}
    - {name: production, hosts: "dgx[017-031]"}
addresses:
  inband: 10.20.0.0/24
  oob: 10.30.0.0/24
  admin: [198.51.100.0/24, 10.20.0.10]
  asns: 65000-65499
