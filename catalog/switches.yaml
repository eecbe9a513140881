format: 1
systems:
  mlnx-os:
    name: MLNX-OS on twin-port cages
    whole: "IB1/{cage}"
    split: "IB1/{cage}/{port}"
    split_four: "IB1/{cage}/{half}/{half_port}"
    source: community
    sources: {split_four: nvidia-notes}
  nvos: {name: NVOS, whole: "sw{cage}p1", split: "sw{cage}p{port}", source: netbox-library}
  cumulus: {name: Cumulus Linux, whole: "swp{cage}", split: "swp{cage}s{port0}", source: cumulus-guide}
  sonic:
    name: SONiC on eight-lane cages
    lldp_command: show lldp table
    whole: "Ethernet{first_lane}"
    split: "Ethernet{first_lane}"
    source: sonic-port-config
    sources: {split: hedgehog-profile}
  nx-os:
    name: NX-OS
    lldp_command: show lldp neighbors detail
    whole: "Ethernet1/{cage}"
    split: "Ethernet1/{cage}/{port}"
    source: netbox-library
    sources: {split: unconfirmed}
  eos:
    name: EOS
    lldp_command: &eos_lldp show lldp neighbors detail | json
    whole: "Ethernet{cage}/1"
    split: "Ethernet{cage}/{lane}"
    source: netbox-library
    sources: {split: unconfirmed}
  junos: {name: Junos, lldp_command: &junos_lldp show lldp neighbors | no-more, whole: "et-0/0/{cage0}", split: "et-0/0/{cage0}:{port0}", source: unconfirmed}
  eos-fixed: {name: EOS on ports of one lane, lldp_command: *eos_lldp, whole: "Ethernet{cage}", split: "Ethernet{cage}/{lane}", source: netbox-library}
  junos-access: {name: Junos on 1G ports, lldp_command: *junos_lldp, whole: "ge-0/0/{cage0}", split: "ge-0/0/{cage0}:{port0}", source: netbox-library}
  sonic-standard: {name: Enterprise SONiC with standard naming, lldp_command: show lldp table, whole: "Eth1/{cage}", split: "Eth1/{cage}/{port}", source: unconfirmed}

switches:
  qm9700:
    name: NVIDIA Quantum-2 QM9700, managed
    vendor: NVIDIA
    aliases: [920-9B210-00FN-0M0]
    parts: {p2c: MQM9700-NS2F, c2p: MQM9700-NS2R}
    height_u: 1
    kg: 14.8
    typical_w: 747
    max_w: 1720
    supplies: {count: 2}
    dc_variant: qm9701
    systems: [mlnx-os]
    embedded_manager_hosts: 2048
    cages:
      data: {count: 32, forms: [osfp], top: finned, modes: [2x400, 4x200, 2x200], lane_gbps: [100, 50], protocols: [infiniband], module_w: 17}
    management_ports: [mgmt0]
    latency_ns: 330  # Under 150 is also reported.
    sharp: true
    adaptive_routing: true
    source: superpod-notes
    sources: {parts: superpod-h100-ra, cages: qm97-manual, embedded_manager_hosts: mlnx-os-manual, management_ports: rackula-notes, latency_ns: community, sharp: ufm-manual, adaptive_routing: unconfirmed}
  qm9790:
    extends: qm9700
    name: NVIDIA Quantum-2 QM9790, externally managed
    parts: {p2c: MQM9790-NS2F, c2p: MQM9790-NS2R}
    typical_w: 640
    max_w: 1610
    embedded_manager_hosts: 0
    management_ports: []
    source: superpod-notes
    sources: {parts.p2c: community, parts.c2p: unconfirmed, embedded_manager_hosts: rackula-notes, management_ports: unconfirmed}
  qm9701:
    extends: qm9700
    name: NVIDIA Quantum-2 QM9701, DC busbar
    parts: {c2p: MQM9701-NS2R}
    kg: 16.88
    typical_w: 720
    max_w: 1660
    power: dc
    supplies: null
    source: superpod-notes
    sources: {parts: superpod-b300-ra}
  qm8700:
    name: NVIDIA Quantum QM8700, HDR
    vendor: NVIDIA
    parts: {p2c: MQM8700-HS2F, c2p: MQM8700-HS2R}
    height_u: 1
    kg: 12.5
    typical_w: 253
    max_w: 784
    supplies: {count: 2}
    systems: [mlnx-os]
    embedded_manager_hosts: 2048
    cages:
      data: {count: 40, forms: [qsfp56], modes: [1x200], lane_gbps: [50], protocols: [infiniband]}
    management_ports: [mgmt0]
    latency_ns: 130
    sharp: true
    adaptive_routing: true
    source: community
    sources: {kg: unconfirmed, typical_w: unconfirmed, max_w: unconfirmed, embedded_manager_hosts: mlnx-os-manual, latency_ns: unconfirmed, sharp: ufm-manual, adaptive_routing: unconfirmed}
  q3400:
    name: NVIDIA Quantum-X800 Q3400-RA
    aliases: [q3400-ra]
    vendor: NVIDIA
    parts: {c2p: 920-9B36F-00RX-8S0}
    height_u: 4
    kg: 60
    typical_w: 2900
    max_w: 7000
    supplies: {count: 8, needed: 4}
    dc_variant: q3401
    systems: [nvos]
    cages:
      data: {count: 72, forms: [osfp], top: finned, modes: [2x800], lane_gbps: [200], protocols: [infiniband]}
      manager: {use: manager, names: [fnm1], forms: [osfp], top: finned, modes: [2x400], lane_gbps: [100], protocols: [infiniband]}
    manager_appliance: ufm-xdr
    management_ports: [eth0]
    latency_ns: 100
    sharp: true
    adaptive_routing: true
    source: superpod-notes
    sources: {parts: interconnect-list, supplies.needed: unconfirmed, cages.manager.modes: nvidia-notes, cages.manager.lane_gbps: unconfirmed, management_ports: netbox-library, latency_ns: unconfirmed, sharp: ufm-manual, adaptive_routing: unconfirmed}
  q3401:
    extends: q3400
    name: NVIDIA Quantum-X800 Q3401-RD, DC busbar
    aliases: [q3401-rd]
    part: 920-9B36P-00RX-8S0
    kg: 57.2
    typical_w: null
    max_w: 6327
    power: dc
    supplies: null
    source: superpod-notes
    sources: {part: interconnect-list}
  q3200:
    name: NVIDIA Quantum-X800 Q3200-RA
    aliases: [q3200-ra]
    vendor: NVIDIA
    note: The chassis holds two separate switches of 36 ports. A design uses one of them, so the second is spare.
    parts: {c2p: 920-9B34F-00RX-FS0}
    height_u: 2
    typical_w: 862
    max_w: 3486
    supplies: {count: 4}
    systems: [nvos]
    cages:
      data: {count: 18, forms: [osfp], top: finned, modes: [2x800], further_modes: [2x400], lane_gbps: [200, 100], protocols: [infiniband]}
    management_ports: [eth0]
    sharp: true
    adaptive_routing: true
    defaults:
      - set: {compute.manager: host}
    source: dell-on-nvidia
    sources: {parts: interconnect-list, cages.data.further_modes: unconfirmed, management_ports: unconfirmed, sharp: ufm-manual, adaptive_routing: unconfirmed}
  q3450:
    name: NVIDIA Quantum-X800 Q3450-LD, co-packaged optics
    aliases: [q3450-ld]
    vendor: NVIDIA
    part: 920-9B36M-00MX-8ES
    height_u: 4
    max_w: 4300
    power: dc
    cooling: liquid
    systems: [nvos]
    cages:
      data: {count: 144, forms: [cpo-mpo12], co_packaged: true, modes: [1x800], protocols: [infiniband]}
    management_ports: [eth0]
    sharp: true
    adaptive_routing: true
    defaults:
      - set: {site.power: busbar, compute.manager: host}
    source: nvidia-notes
    sources: {part: interconnect-list, systems: unconfirmed, management_ports: unconfirmed, sharp: ufm-manual, adaptive_routing: unconfirmed}

  sn5600:
    name: NVIDIA Spectrum-4 SN5600
    vendor: NVIDIA
    withdrawn: it is listed as end of life, and the SN5610 has the same data ports
    parts: {c2p: 920-9N42F-00RI-7C0}
    height_u: 2
    kg: 23.5
    typical_w: 940
    supplies: {count: 2}
    dc_variant: sn5600d
    systems: [cumulus, sonic]
    cages:
      data:
        count: 64
        forms: [osfp]
        top: finned
        modes: [1x800, 2x400, 4x200, 2x200]
        paired_modes: [8x100]
        lane_gbps: [100, 50]
        module_w: 18
    management_ports: [eth0]
    adaptive_routing: true
    source: superpod-notes
    sources: {withdrawn: interconnect-list, parts: interconnect-list, cages: sn5000-manual, management_ports: netbox-library, adaptive_routing: cumulus-guide}
  sn5600d:
    extends: sn5600
    name: NVIDIA Spectrum-4 SN5600D, DC busbar
    parts: {c2p: 920-9N42F-00RI-KC0}
    kg: 18.5
    latency_ns: 850
    power: dc
    supplies: null
    source: superpod-notes
    sources: {parts: interconnect-list, latency_ns: dell-on-nvidia}
  sn5610:
    extends: sn5600
    name: NVIDIA Spectrum-4 SN5610
    parts: {c2p: 920-9N42F-00RI-3C1}
    kg: 26.9
    typical_w: 900
    max_w: 2080
    supplies: {count: 4, needed: 2}
    dc_variant: sn5600d
    latency_ns: 850
    source: rackula-notes
    sources: {parts: interconnect-list, supplies.needed: dell-on-nvidia, latency_ns: dell-on-nvidia}
  sn6600:
    name: NVIDIA Spectrum-6 SN6600
    vendor: NVIDIA
    note: No maximum draw is published. With retimed modules in every cage it typically draws 3,940 W.
    parts: {c2p: 920-9N63F-00RI-3C0}
    height_u: 3
    kg: 52
    typical_w: 1800
    supplies: {count: 4, inlet: c20}
    systems: [cumulus, sonic]
    cages:
      data: &osfp_1600 {count: 64, forms: [osfp], top: finned, modes: [2x800, 4x400, 8x200], further_modes: [2x400, 4x200], lane_gbps: [200, 100], module_w: 30}
    management_ports: [eth0]
    latency_ns: 850
    adaptive_routing: true
    source: nvidia-notes
    sources:
      parts: interconnect-list
      supplies.inlet: unconfirmed
      cages.data.modes: sonic-platforms
      cages.data.further_modes: unconfirmed
      cages.data.module_w: unconfirmed
      management_ports: netbox-library
      latency_ns: dell-on-nvidia
      adaptive_routing: unconfirmed
  sn6600-ld:
    extends: sn6600
    name: NVIDIA Spectrum-6 SN6600-LD, liquid-cooled, DC busbar
    note: No maximum draw is published. With retimed modules in every cage it typically draws 3,300 W.
    part: 920-9N62F-00LI-GC1
    height_u: 2
    kg: 33
    power: dc
    cooling: liquid
    supplies: null
    cages: {data: {top: flat, module_w: 30}}
    defaults:
      - set: {site.power: busbar}
    source: nvidia-notes
    sources: {part: interconnect-list, cages.data.top: unconfirmed}
  sn6810-ld:
    extends: sn6600-ld
    name: NVIDIA Spectrum-6 SN6810-LD, co-packaged optics
    note: null
    part: 920-9N64K-00LI-GC0
    kg: 32.5
    typical_w: 1960
    max_w: 2200
    cages:
      data: {count: 128, forms: [cpo-mmc], top: null, co_packaged: true, modes: [1x800], further_modes: null, module_w: null}
    source: nvidia-notes
    sources: {part: interconnect-list}
  sn5400:
    name: NVIDIA Spectrum-4 SN5400
    vendor: NVIDIA
    parts: {p2c: 920-9N42C-00FB-7C0, c2p: 920-9N42C-00RB-7C0}
    height_u: 2
    typical_w: 670
    supplies: {count: 2}
    systems: [cumulus, sonic]
    cages:
      data: {count: 64, forms: [qsfp-dd, qsfp56, qsfp28], modes: [1x400, 1x200, 1x100, 4x100], lane_gbps: [50, 25], module_w: 12}
    management_ports: [eth0]
    latency_ns: 620
    adaptive_routing: true
    source: dell-on-nvidia
    sources: {parts: interconnect-list, cages: sn5000-manual, management_ports: unconfirmed, adaptive_routing: cumulus-guide}
  sn4700:
    name: NVIDIA Spectrum-3 SN4700
    vendor: NVIDIA
    aliases: [920-9N301-00FB-0C0, 920-9N301-00RB-0C0]
    parts: {p2c: MSN4700-WS2FC, c2p: MSN4700-WS2RC}
    height_u: 1
    kg: 11.6
    typical_w: 630
    supplies: {count: 2}
    systems: [cumulus, sonic]
    cages:
      data: {count: 32, forms: [qsfp-dd, qsfp56, qsfp28], modes: [1x400, 1x200, 1x100, 4x100], lane_gbps: [50, 25]}
    management_ports: [eth0]
    latency_ns: 650
    source: nautobot-library
    sources: {parts: interconnect-list, latency_ns: dell-on-nvidia, typical_w: dell-on-nvidia, cages: cumulus-guide}
  sn4600c:
    name: NVIDIA Spectrum-3 SN4600C
    vendor: NVIDIA
    aliases: [920-9N302-00F7-0C2, 920-9N302-00R7-0C0]
    parts: {p2c: MSN4600-CS2FC, c2p: MSN4600-CS2RC}
    height_u: 2
    kg: 14.64
    typical_w: 466
    supplies: {count: 2}
    systems: [cumulus]
    cages:
      data: &qsfp28 {count: 64, forms: [qsfp28], modes: [1x100], lane_gbps: [25]}
    management_ports: [eth0]
    source: rackula-notes
    sources: {parts: interconnect-list, cages: cumulus-guide}
  sn2201:
    name: NVIDIA SN2201
    vendor: NVIDIA
    aliases: [920-9N110-00F1-0C0, 920-9N110-00R1-0C0]
    parts: {p2c: MSN2201-CB2FC, c2p: MSN2201-CB2RC}
    height_u: 1
    kg: 7.41
    typical_w: 98
    supplies: {count: 2}
    systems: [cumulus]
    cages:
      copper: &rj45 {use: down, count: 48, forms: [rj45], modes: [1x1]}
      uplinks: {<<: *qsfp28, use: up, count: 4}
    management_ports: [eth0]
    source: rackula-notes
    sources: {parts: interconnect-list}

  n93600cd-gx:
    name: Cisco Nexus 93600CD-GX
    aliases: [Nexus 93600CD-GX, 93600CD-GX]
    vendor: Cisco
    part: N9K-C93600CD-GX
    height_u: 1
    kg: 12.7
    typical_w: 586
    max_w: 1071
    supplies: {count: 2}
    systems: [nx-os]
    cages:
      qsfp28: {<<: *qsfp28, count: 28}
      qsfp_dd: {count: 8, forms: [qsfp-dd, qsfp28], modes: [1x400, 1x100], lane_gbps: [50, 25]}
    management_ports: [mgmt0]
    latency_ns: 1000
    source: netbox-library
    sources: {kg: unconfirmed, typical_w: unconfirmed, max_w: unconfirmed, latency_ns: unconfirmed}
  n9348gc-fx3:
    name: Cisco Nexus 9348GC-FX3
    aliases: [Nexus 9348GC-FX3, 9348GC-FX3]
    vendor: Cisco
    part: N9K-C9348GC-FX3
    height_u: 1
    kg: 6.5
    typical_w: 225
    max_w: 245
    supplies: {count: 2}
    systems: [nx-os]
    cages:
      copper: *rj45
      sfp28: &sfp28 {use: up, count: 4, forms: [sfp28], modes: [1x25], lane_gbps: [25]}
      qsfp28: {<<: *qsfp28, use: up, count: 2}
    management_ports: [mgmt0]
    latency_ns: 1000
    source: netbox-library
    sources: {typical_w: unconfirmed, max_w: unconfirmed, latency_ns: unconfirmed}
  n93180yc-fx3:
    name: Cisco Nexus 93180YC-FX3
    aliases: [Nexus 93180YC-FX3, 93180YC-FX3]
    vendor: Cisco
    part: N9K-C93180YC-FX3
    height_u: 1
    kg: 9.52
    typical_w: 325
    max_w: 600
    supplies: {count: 2}
    systems: [nx-os]
    cages:
      sfp28: {<<: *sfp28, use: any, count: 48}
      qsfp28: {<<: *qsfp28, use: any, count: 6}
    management_ports: [mgmt0]
    latency_ns: 1000
    source: netbox-library
    sources: {typical_w: unconfirmed, max_w: unconfirmed, latency_ns: unconfirmed}

  n9364e-sg2:
    name: Cisco Nexus 9364E-SG2-O
    vendor: Cisco
    note: The watts are given for the model with QSFP-DD cages.
    part: N9364E-SG2-O
    height_u: 2
    typical_w: 995
    max_w: 2270
    supplies: {count: 2}
    systems: [nx-os]
    cages:
      data: {count: 64, forms: [osfp], top: finned, modes: [1x800, 2x400, 8x100], further_modes: [4x200], lane_gbps: [100, 50]}
    management_ports: [mgmt0]
    defaults:
      - {when: {storage.technology: ethernet}, set: {storage.switch: n9364e-sg2}}
      - set: {inband.switch: n9364e-sg2, oob.switch: n9348gc-fx3}
    source: maker-notes
    sources: {supplies: unconfirmed, cages.data.further_modes: unconfirmed, management_ports: unconfirmed}

  arista-7060x6:
    name: Arista 7060X6-64PE
    aliases: [7060X6, 7060X6-64PE]
    vendor: Arista
    parts: {c2p: DCS-7060X6-64PE-F}
    height_u: 2
    kg: 21
    typical_w: 640
    max_w: 2220
    supplies: {count: 2}
    systems: [eos, sonic]
    cages:
      data: &tomahawk5 {count: 64, forms: [osfp], top: finned, modes: [1x800, 2x400, 4x200, 2x200], paired_modes: [8x100], lane_gbps: [100, 50]}
    management_ports: [Management1]
    latency_ns: 700
    defaults:
      - {when: {storage.technology: ethernet}, set: {storage.switch: arista-7060x6}}
      - set: {inband.switch: arista-7060x6, oob.switch: arista-7050tx3, oob.spine_switch: arista-7060x6}
    source: netbox-library
    sources: {typical_w: unconfirmed, max_w: unconfirmed, cages.data.modes: unconfirmed, cages.data.paired_modes: unconfirmed, latency_ns: maker-notes}
  arista-7050tx3:
    name: Arista 7050TX3-48C8
    vendor: Arista
    part: DCS-7050TX3-48C8-F
    height_u: 1
    typical_w: 212
    max_w: 346
    supplies: {count: 2}
    systems: [eos-fixed]
    cages:
      copper: *rj45
      uplinks: {use: up, forms: [qsfp28], modes: [1x100], lane_gbps: [25], names: [Ethernet49/1, Ethernet50/1, Ethernet51/1, Ethernet52/1, Ethernet53/1, Ethernet54/1, Ethernet55/1, Ethernet56/1]}
    management_ports: [Management1]
    source: netbox-library

  qfx5240:
    name: Juniper QFX5240-64OD
    aliases: [QFX5240-64OD]
    vendor: Juniper
    parts: {c2p: QFX5240-64OD-AO}
    height_u: 2
    kg: 22
    typical_w: 613
    max_w: 2198
    supplies: {count: 2, inlet: c20}
    systems: [junos]
    cages: {data: *tomahawk5}
    management_ports: [mgmt]
    latency_ns: 700
    defaults:
      - {when: {storage.technology: ethernet}, set: {storage.switch: qfx5240}}
      - set: {inband.switch: qfx5240, oob.switch: ex4400-48t, oob.spine_switch: qfx5240}
    source: portrayal
    sources: {supplies.inlet: derived, cages.data.paired_modes: unconfirmed, management_ports: unconfirmed, latency_ns: unconfirmed}
  ex4400-48t:
    name: Juniper EX4400-48T
    vendor: Juniper
    note: Its two 100G ports are for Virtual Chassis until they are set to be network ports.
    part: EX4400-48T
    height_u: 1
    kg: 5.9
    supplies: {count: 2}
    systems: [junos-access]
    cages:
      copper: *rj45
      uplinks: {use: up, forms: [qsfp28], modes: [1x100], lane_gbps: [25], names: [et-0/1/0, et-0/1/1]}
    management_ports: [me0]
    source: netbox-library

  ds5000:
    name: Celestica DS5000
    vendor: Celestica
    note: >-
      Celestica says only that it draws under 4,000 W. Two cages share a pipeline of 10 ports, so the
      cage beside one that is split 8 ways is left empty.
    height_u: 2
    kg: 30
    supplies: {count: 4, needed: 2, w: 2000}
    systems: [sonic]
    cages: {data: {<<: *tomahawk5, module_w: 20}}
    management_ports: [Management0]
    latency_ns: 700
    defaults:
      - {when: {storage.technology: ethernet}, set: {storage.switch: ds5000}}
      - set: {inband.switch: ds5000}
    source: portrayal
    sources: {cages.data.modes: hedgehog-profile, cages.data.paired_modes: hedgehog-profile, management_ports: hedgehog-profile, latency_ns: unconfirmed}

  z9864f:
    name: Dell PowerSwitch Z9864F-ON
    aliases: [Z9864F-ON]
    vendor: Dell
    note: Only with air entering at the ports does it take 18 W in every cage.
    parts: {c2p: Z9864F-ON}
    height_u: 2
    kg: 25.3
    typical_w: 1500
    max_w: 2848
    supplies: {count: 2, inlet: c20}
    systems: [sonic]
    cages: {data: {<<: *tomahawk5, module_w: 18}}
    management_ports: [Management0]
    latency_ns: 700
    defaults: &dell_family
      - {when: {storage.technology: ethernet}, set: {storage.switch: z9864f}}
      - set: {inband.switch: z9864f, oob.switch: s3248t, oob.spine_switch: z9864f}
    source: dell-z9864f-sheet
    sources: {cages.data.modes: sonic-platforms, management_ports: unconfirmed}
  z9964f:
    name: Dell PowerSwitch Z9964F-ON
    aliases: [Z9964F-ON]
    vendor: Dell
    part: Z9964F-ON
    height_u: 3
    max_w: 4987
    caution: the inlets of its two supplies were not found; each is too large for one C20, and is taken to have two
    supplies: {count: 4, needed: 2, inlet: c20}
    systems: [sonic]
    cages: {data: {<<: *osfp_1600, module_w: null}}
    management_ports: [Management0]
    latency_ns: 850
    defaults: *dell_family
    source: dell-networking-guide
    sources: {supplies: unconfirmed, cages.data.further_modes: unconfirmed, cages.data.top: unconfirmed, management_ports: unconfirmed}
  s3248t:
    name: Dell PowerSwitch S3248T-ON
    vendor: Dell
    part: S3248T-ON
    height_u: 1
    max_w: 212
    supplies: {count: 2}
    systems: [sonic-standard]
    cages:
      copper: *rj45
      sfp: {use: unused, count: 4, forms: [sfp28], modes: [1x10]}
      uplinks: {<<: *qsfp28, use: up, count: 2}
    management_ports: [Management0]
    source: dell-networking-guide
    sources: {supplies: unconfirmed, systems: unconfirmed, management_ports: unconfirmed}

  # Templates for a spec's {ports: N, gbps: G}, which sets the count of cages.
  what-if-100: &what_if
    name: What-if switch, 100G ports
    height_u: 2
    supplies: {count: 2}
    cages:
      data: &any_protocol {count: 64, forms: [qsfp28], modes: [1x100], protocols: [infiniband, ethernet]}
    management_ports: [mgmt]
    source: unconfirmed
  what-if-200:
    <<: *what_if
    name: What-if switch, 200G ports
    cages: {data: {<<: *any_protocol, forms: [qsfp56, qsfp112, qsfp28], modes: [1x200, 1x100]}}
  what-if-400:
    <<: *what_if
    name: What-if switch, 400G ports
    cages: {data: {<<: *any_protocol, forms: [qsfp112, qsfp56, qsfp28], modes: [1x400, 1x200, 1x100]}}
  what-if-800:
    <<: *what_if
    name: What-if switch, 800G ports
    cages: {data: {<<: *any_protocol, forms: [osfp], modes: [1x800, 2x400, 4x200, 2x200, 8x100]}}
