# In part numbers, {m} is the length in metres and {code} NVIDIA's code for it: 030 is 30 m, 01A 1.5 m.
# An alias in NVIDIA's 980 style ends in the same code.
format: 1
cables:
  mcp4y10: &twin_copper
    name: 2 x 400G passive copper, twin-port OSFP finned at both ends
    vendor: NVIDIA
    part: MCP4Y10-N{code}
    kind: dac
    head: &finned {form: osfp, top: finned}
    tail: *finned
    links: 2
    gbps: 400
    lane_gbps: 100
    lengths_m: [0.5, 1, 1.5, 2]
    protocols: [infiniband, ethernet]
    source: mcp4y10-manual
  mca4j80: &twin_active
    <<: *twin_copper
    name: 2 x 400G active copper, twin-port OSFP finned at both ends
    part: MCA4J80-N{code}
    kind: acc
    lengths_m: [3, 4, 5]
    end_w: 1.5
    protocols: [infiniband]
    source: interconnect-list
  mca4j80-ftf:
    <<: *twin_active
    name: 2 x 400G active copper, twin-port OSFP flat top to finned
    part: MCA4J80-N{code}-FTF
    head: &flat {form: osfp, top: flat}
    lengths_m: [3]
  mcp7y00: &splitter
    name: Passive copper splitter, twin-port OSFP finned to 2 x 400G single-port OSFP
    vendor: NVIDIA
    part: MCP7Y00-N{code}
    kind: dac
    head: *finned
    tail: *flat
    legs: 2
    gbps: 400
    lane_gbps: 100
    lengths_m: [1, 1.5, 2, 2.5, 3]
    protocols: [infiniband, ethernet]
    source: mcp7y-manuals
  mcp7y10:
    <<: *splitter
    name: Passive copper splitter, twin-port OSFP finned to 2 x 400G QSFP112
    part: MCP7Y10-N{code}
    withdrawn: &unlisted it is missing from an October 2026 list of active parts
    tail: &qsfp112 {form: qsfp112}
    sources: {lengths_m: unconfirmed, withdrawn: interconnect-list}
  mcp7y40:
    <<: *splitter
    name: Passive copper splitter, twin-port OSFP finned to 4 x 200G QSFP112
    part: MCP7Y40-N{code}
    withdrawn: *unlisted
    tail: *qsfp112
    legs: 4
    gbps: 200
    sources: {lengths_m: unconfirmed, withdrawn: interconnect-list}
  mcp7y50:
    <<: *splitter
    name: Passive copper splitter, twin-port OSFP finned to 4 x 200G single-port OSFP
    part: MCP7Y50-N{code}
    withdrawn: *unlisted
    legs: 4
    gbps: 200
    sources: {lengths_m: unconfirmed, withdrawn: interconnect-list}
  mcp7y60: &hdr_splitter
    <<: *splitter
    name: Passive copper splitter, twin-port OSFP finned to 2 x 200G QSFP56
    part: MCP7Y60-H{code}
    tail: &qsfp56 {form: qsfp56}
    gbps: 200
    lane_gbps: 50
    lengths_m: [1, 1.5, 2]
  mca7j60: &active_splitter
    <<: *splitter
    name: Active copper splitter, twin-port OSFP finned to 2 x 400G single-port OSFP
    part: MCA7J60-N{code}
    withdrawn: *unlisted
    kind: acc
    lengths_m: [4, 5]
    source: mca7j-manual
    sources: {withdrawn: interconnect-list}
  mca7j65:
    <<: *active_splitter
    name: Active copper splitter, twin-port OSFP finned to 2 x 400G QSFP112
    part: MCA7J65-N{code}
    tail: *qsfp112
  mca4k50: &xdr_copper
    <<: *twin_active
    name: 2 x 800G active copper, twin-port OSFP finned at both ends, XDR
    part: null
    gbps: 800
    lane_gbps: 200
    lengths_m: [1, 1.5, 2, 2.5, 3]
    end_w: null
  mca7k10:
    <<: *xdr_copper
    name: Active copper splitter, twin-port OSFP finned to 2 x 800G single-port OSFP, XDR
    tail: *flat
    legs: 2
    lengths_m: [1, 1.5, 2]
  mfa7u10: &hdr_optical
    <<: *hdr_splitter
    name: Active optical splitter, twin-port OSFP finned to 2 x 200G QSFP56
    part: MFA7U10-H{code}
    kind: aoc
    lengths_m: [3, 5, 10, 15, 20, 30]
    protocols: [infiniband]
    source: interconnect-list
  mfa7u10-flt:
    <<: *hdr_optical
    name: Active optical splitter, twin-port OSFP flat top to 2 x 200G QSFP56
    part: MFA7U10-H{code}-FLT
    head: *flat
  mcp1650: &hdr_copper
    name: 200G passive copper, QSFP56
    vendor: NVIDIA
    part: MCP1650-H{code}E30
    parts: {2: MCP1650-H002E26}
    kind: dac
    head: *qsfp56
    tail: *qsfp56
    gbps: 200
    lane_gbps: 50
    lengths_m: [0.5, 1, 1.5, 2]
    protocols: [infiniband, ethernet]
    source: community
  mfs1s00:
    <<: *hdr_copper
    name: 200G active optical cable, QSFP56
    part: MFS1S00-H{code}V
    parts: null
    kind: aoc
    lengths_m: [3, 5, 10, 15, 20, 30, 50, 100]
    end_w: 5
    source: interconnect-list
  mfa1a00: &aoc_100g
    name: 100G Ethernet active optical cable, QSFP28
    vendor: NVIDIA
    note: Only these two lengths were seen listed.
    part: MFA1A00-C{code}
    aliases: [980-9I13N-00C030]
    kind: aoc
    head: &qsfp28 {form: qsfp28}
    tail: *qsfp28
    gbps: 100
    lane_gbps: 25
    lengths_m: [10, 30]
    end_w: 2.5
    source: superpod-notes
  qsfp-100g-cu: &cisco
    <<: *aoc_100g
    name: Cisco 100G passive copper, QSFP28
    vendor: Cisco
    note: null
    aliases: []
    part: QSFP-100G-CU{m}M
    kind: dac
    lengths_m: [1, 2, 3, 5]
    end_w: null
    source: cisco-ucs-sheet
  qsfp-100g-aoc:
    <<: *cisco
    name: Cisco 100G active optical cable, QSFP28
    part: QSFP-100G-AOC{m}M
    kind: aoc
    lengths_m: [1, 2, 3, 5, 7, 10, 15, 20, 25, 30]
  cat6a:
    name: Cat6a patch lead, RJ45
    kind: cat
    head: {form: rj45}
    tail: {form: rj45}
    gbps: 1
    lane_gbps: 1
    lengths_m: [1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 75, 100]
    source: unconfirmed

fibres:
  mfp7e10:
    name: Multimode MPO-12/APC fibre, straight
    vendor: NVIDIA
    note: OM3 up to 30 m and OM4 above, which matches the modules' reach on each.
    part: MFP7E10-N{code}
    aliases: [980-9I570-00N030]
    kind: mmf
    connector: mpo12-apc
    lengths_m: [3, 5, 7, 10, 15, 20, 30, 50]
    source: mma-t-manuals
    sources: {aliases: superpod-notes}
  mfp7e20: &mpo_splitter
    name: Multimode MPO-12/APC fibre, 1:2 splitter
    vendor: NVIDIA
    part: MFP7E20-N{code}
    kind: mmf
    connector: mpo12-apc
    legs: 2
    lengths_m: [3, 5, 7, 10, 15, 20, 30, 50]
    source: mma-t-manuals
    sources: {lengths_m: unconfirmed}
  mfp7e30:
    <<: *mpo_splitter
    name: Single-mode MPO-12/APC fibre, straight
    part: MFP7E30-N{code}
    aliases: [980-9I73U-000003, 980-9I57Y-000015]
    kind: smf
    legs: 1
    lengths_m: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 150]
    source: mms4x00-manual
    sources: {lengths_m: unconfirmed, aliases: community}
  mfp7e40:
    <<: *mpo_splitter
    name: Single-mode MPO-12/APC fibre, 1:2 splitter
    part: MFP7E40-N{code}
    kind: smf
    source: mms4x00-manual
    sources: {}

  # Kinds of part that are sold, but for which no ordering number was found.
  smf-mpo: &made
    name: Single-mode MPO-12/APC fibre, straight, made to length
    kind: smf
    connector: mpo12-apc
    made_to_length: {step_m: 25, most_m: 500}
    source: unconfirmed
  smf-mpo-2mpo: {<<: *made, name: "Single-mode MPO-12/APC fibre, 1:2 splitter, made to length", legs: 2}
  smf-mpo-4lc:
    <<: *made
    name: Single-mode breakout, MPO-12/APC to 4 duplex LC (100G DR1), made to length
    tail_connector: lc
    legs: 4
    lengths_m: &short [3, 5, 7, 10, 15, 20, 30, 40]
  smf-lc: &lc
    name: Single-mode duplex LC fibre, made to length
    kind: smf
    connector: lc
    lengths_m: *short
    made_to_length: {step_m: 50, most_m: 2000}
    source: unconfirmed
  smf-lc-fr4: {<<: *lc, name: "Single-mode duplex LC fibre for FR4, made to length", connector: lc-cwdm4}
  om4-lc: &om4
    name: OM4 duplex LC fibre
    kind: mmf
    connector: lc
    lengths_m: [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 100]
    source: unconfirmed
  om4-mpo-upc: {<<: *om4, name: "OM4 MPO-12/UPC fibre, straight", connector: mpo12-upc}
  om4-trunk: &trunk
    name: OM4 trunk, 12 x MPO-12/APC, made to length
    kind: mmf
    connector: mpo12-apc
    trunk_links: 12
    diameter_mm: 12
    made_to_length: {step_m: 2, most_m: 50}
    source: unconfirmed
  smf-trunk:
    <<: *trunk
    name: Single-mode trunk, 12 x MPO-12/APC, made to length
    kind: smf
    made_to_length: {step_m: 5, most_m: 500}
