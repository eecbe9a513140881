format: 1
platforms:
  dgx-h100:
    name: NVIDIA DGX H100
    vendor: NVIDIA
    family: dgx-x100
    note: Each slot card is rated at 400G in all, so in-band traffic takes from what its storage port can carry.
    withdrawn: resellers give January 2025 as its end of sale
    gpus: 8
    gpu: H100
    gpu_memory_gb: 80
    cpus: 2
    cpu: Xeon Platinum 8480C
    memory_gb: 2048
    cache_tb: 30.72
    scale_up: NVLink
    scale_up_gb_s: 900
    height_u: 8
    kg: 130.45
    max_w: 10200
    heat_w: 11300  # 38,557 BTU/h
    cfm: 1105
    supplies: {count: 6, needed: 4, inlet: c19, cords_included: true}
    most_per_rack: 4
    cages:
      compute:
        use: compute
        names: [OSFP1, OSFP2, OSFP3, OSFP4]
        adapter: ConnectX-7
        adapters: 2
        forms: [osfp]
        top: flat
        modes: [2x400, 2x200]
        protocols: [infiniband, ethernet]
      storage: &slot_port
        use: storage
        names: [Slot1P1, Slot2P1]
        adapter: ConnectX-7
        forms: [qsfp112, qsfp56, qsfp28]
        modes: [1x400, 1x200, 1x100]
        protocols: [infiniband, ethernet]
      inband: {<<: *slot_port, use: inband, names: [Slot1P2, Slot2P2]}
    management_ports: [BMC]
    port_map:
      OSFP4P2: {gpu: 0, pci: "18:00.0", rdma: mlx5_0}
      OSFP3P2: {gpu: 1, pci: "40:00.0", rdma: mlx5_3}
      OSFP3P1: {gpu: 2, pci: "4f:00.0", rdma: mlx5_4}
      OSFP4P1: {gpu: 3, pci: "5e:00.0", rdma: mlx5_5}
      OSFP1P2: {gpu: 4, pci: "9a:00.0", rdma: mlx5_6}
      OSFP2P2: {gpu: 5, pci: "c0:00.0", rdma: mlx5_9}
      OSFP2P1: {gpu: 6, pci: "ce:00.0", rdma: mlx5_10}
      OSFP1P1: {gpu: 7, pci: "dc:00.0", rdma: mlx5_11}
      Slot1P1: {pci: "aa:00.0", rdma: mlx5_7}
      Slot1P2: {pci: "aa:00.1", rdma: mlx5_8}
      Slot2P1: {pci: "29:00.0", rdma: mlx5_1}
      Slot2P2: {pci: "29:00.1", rdma: mlx5_2}
    defaults:
      - {when: {max_nodes: 16}, set: {reference: basepod}}
      - set: {reference: superpod}
    source: dgx-h100-guide
    sources: {withdrawn: rackula-notes, cpus: community, cpu: community, memory_gb: community, most_per_rack: superpod-notes}

  dgx-h200:
    extends: dgx-h100
    name: NVIDIA DGX H200
    gpu: H200
    gpu_memory_gb: 141
    source: dgx-h100-guide

  dgx-b200:
    extends: dgx-h100
    name: NVIDIA DGX B200
    note: The port map follows the H100 guide and the device names that operators report.
    gpu: B200
    gpu_memory_gb: 180
    cpus: 2
    cpu: Xeon Platinum 8570
    memory_gb: 2048
    cache_tb: 30.72
    scale_up_gb_s: 1800
    height_u: 10
    kg: 142.4
    max_w: 14300
    heat_w: null
    cfm: 1550
    supplies: {count: 6, needed: 5, inlet: c19}
    most_per_rack: 4
    usual_per_rack: 2
    cages:
      storage: {adapter: BlueField-3}
      inband: {adapter: BlueField-3}
      dpu_bmc: &dpu_bmc {use: oob, names: [DPU1-BMC, DPU2-BMC], forms: [rj45], modes: [1x1]}
    port_map:
      OSFP4P2: {gpu: 0, pci: "18:00.0", rdma: mlx5_4}
      OSFP3P2: {gpu: 1, pci: "40:00.0", rdma: mlx5_7}
      OSFP3P1: {gpu: 2, pci: "4f:00.0", rdma: mlx5_8}
      OSFP4P1: {gpu: 3, pci: "5e:00.0", rdma: mlx5_9}
      OSFP1P2: {gpu: 4, pci: "9a:00.0", rdma: mlx5_10}
      OSFP2P2: {gpu: 5, pci: "c0:00.0", rdma: mlx5_13}
      OSFP2P1: {gpu: 6, pci: "ce:00.0", rdma: mlx5_14}
      OSFP1P1: {gpu: 7, pci: "dc:00.0", rdma: mlx5_15}
      Slot1P1: {pci: "aa:00.0", rdma: null}
      Slot1P2: {pci: "aa:00.1", rdma: null}
      Slot2P1: {pci: "29:00.0", rdma: null}
      Slot2P2: {pci: "29:00.1", rdma: null}
    source: dgx-b200-guide
    sources:
      cpus: unconfirmed
      cpu: unconfirmed
      memory_gb: unconfirmed
      most_per_rack: rackula-notes
      usual_per_rack: rackula-notes
      cfm: rackula-notes
      supplies.inlet: rackula-notes
      cages.dpu_bmc: unconfirmed
      port_map: unconfirmed

  dgx-b300:
    name: NVIDIA DGX B300, AC
    aliases: [dgx-b300-ac]
    vendor: NVIDIA
    family: dgx-b300
    gpus: 8
    gpu: B300
    gpu_memory_gb: 288
    cpus: 2
    cpu: Xeon 6776P
    memory_gb: 2048
    cache_tb: 30.72
    scale_up: NVLink
    scale_up_gb_s: 1800
    height_u: 10
    kg: 168
    max_w: 14500
    cfm: 1500
    supplies: {count: 12, needed: 6}
    dc_variant: dgx-b300-dc
    most_per_rack: 4
    least_storage_gb_s: 40
    adaptive_routing: true
    cages:
      compute: &connectx8
        use: compute
        names: [OSFP1, OSFP2, OSFP3, OSFP4, OSFP5, OSFP6, OSFP7, OSFP8]
        adapter: ConnectX-8
        forms: [osfp]
        top: flat
        modes: [1x800, 2x400, 1x400]
        further_modes: [4x200]
        protocols: [infiniband, ethernet]
      storage: &bluefield {<<: *slot_port, adapter: BlueField-3, names: [DPU1P1, DPU2P1]}
      inband: {<<: *bluefield, use: inband, names: [DPU1P2, DPU2P2]}
      dpu_bmc: *dpu_bmc
    management_ports: [BMC]
    defaults:
      - {when: {compute.technology: ethernet}, set: {compute.planes: 2}}
      - when: {compute.technology: infiniband}
        set: {compute.switch: q3400}
      - set: &converged
          reference: superpod
          storage.technology: ethernet
          inband.switch: sn5600
          oob.shares: inband
          site.airflow: c2p
      - set: {compute.technology: ethernet}
    source: rackula-notes
    sources:
      gpu_memory_gb: dgx-catalog
      cache_tb: dgx-catalog
      scale_up_gb_s: dgx-catalog
      cpus: unconfirmed
      cpu: unconfirmed
      memory_gb: unconfirmed
      most_per_rack: superpod-xdr-ra
      least_storage_gb_s: superpod-b300-ra
      adaptive_routing: unconfirmed
      cages.compute.further_modes: unconfirmed
      cages.dpu_bmc: unconfirmed

  dgx-b300-dc:
    extends: dgx-b300
    name: NVIDIA DGX B300, DC busbar
    aliases: [dgx-b300-busbar]
    kg: 123
    cfm: 1350
    power: dc
    supplies: null
    source: rackula-notes

  gb200-nvl72:
    name: NVIDIA GB200 NVL72
    vendor: NVIDIA
    gpus: 4
    gpu: GB200
    gpu_memory_gb: 186
    cpus: 2
    cpu: Grace
    memory_gb: 960
    cache_tb: 15.36
    scale_up: NVLink
    scale_up_gb_s: 1800
    height_u: 1
    power: dc
    cooling: liquid
    liquid_share: 90%
    coolant: &coolant [{supply_c: 25, l_min: 59}, {supply_c: 45, l_min: 177}]
    rack_system: &nvl72
      height_u: 48
      width_m: 0.6
      depth_m: 1.2
      kg: 1360
      max_w: 120000
      contents:
        - {model: sn2201, count: 2}
        - {model: power-shelf-33kw, count: 4}
        - {model: self, count: 10}
        - {model: nvlink-switch-tray, count: 9}
        - {model: self, count: 8}
        - {model: power-shelf-33kw, count: 4}
    cages:
      compute:
        use: compute
        names: [OSFP1, OSFP2, OSFP3, OSFP4]
        adapter: ConnectX-7
        forms: [osfp]
        top: flat
        modes: [1x400]
        protocols: [infiniband, ethernet]
      storage: *bluefield
      inband: {<<: *bluefield, use: inband, names: [DPU1P2, DPU2P2]}
      dpu_bmc: *dpu_bmc
    management_ports: [BMC]
    defaults:
      - set: *converged
    source: dgx-gb200-guide
    sources:
      gpu_memory_gb: dgx-catalog
      cache_tb: dgx-catalog
      memory_gb: unconfirmed
      rack_system: superpod-notes
      rack_system.kg: community
      liquid_share: unconfirmed
      coolant: unconfirmed
      rack_system.max_w: dgx-gb200-guide
      cages: dgx-catalog
      cages.compute.forms: unconfirmed
      cages.compute.top: unconfirmed
      cages.dpu_bmc: unconfirmed

  gb300-nvl72:
    name: NVIDIA GB300 NVL72
    vendor: NVIDIA
    gpus: 4
    gpu: GB300
    gpu_memory_gb: 288
    cpus: 2
    cpu: Grace
    memory_gb: 778
    note: The memory is a rack's 14 TB over 18 trays; 17 TB is also reported.
    cache_tb: 15.36
    scale_up: NVLink
    scale_up_gb_s: 1800
    height_u: 1
    power: dc
    cooling: liquid
    liquid_share: 90%
    coolant: *coolant
    adaptive_routing: true
    rack_system: {<<: *nvl72, kg: 1580, max_w: 142000}
    cages:
      compute: {<<: *connectx8, names: [OSFP1, OSFP2, OSFP3, OSFP4]}
      storage: {<<: *bluefield, names: [DPU1P1]}
      inband: {<<: *bluefield, use: inband, names: [DPU1P2]}
    management_ports: [BMC, DPU1-BMC, Host]
    defaults:
      - {when: {compute.technology: ethernet}, set: {compute.planes: 2}}
      - when: {compute.technology: infiniband}
        set: {compute.switch: q3400}
      - set: *converged
    source: nvl72-enterprise-ra
    sources:
      gpu_memory_gb: dgx-catalog
      cache_tb: dgx-catalog
      adaptive_routing: unconfirmed
      memory_gb: community
      liquid_share: superpod-notes
      coolant: superpod-notes
      management_ports: superpod-notes
      cages.compute.further_modes: unconfirmed
      rack_system: superpod-notes
      rack_system.max_w: nvl72-enterprise-ra

  hgx-h100:
    name: Generic HGX H100 server
    note: Modelled on the Supermicro AS-8125GS-TNHR. The weight is an estimate, and the power a sum of parts.
    gpus: 8
    gpu: H100
    gpu_memory_gb: 80
    scale_up: NVLink
    scale_up_gb_s: 900
    height_u: 8
    kg: 110
    max_w: 10040
    supplies: {count: 6, needed: 4, inlet: c19}
    usual_per_rack: 4
    slots: &oem_slots
      compute: {ports: 8, cards: 8}
      storage: {ports: 2, cards: 2}
      inband: {ports: 2, cards: 1}
    management_ports: [BMC]
    source: planner-catalog
    sources:
      gpu_memory_gb: dgx-h100-guide
      scale_up_gb_s: dgx-h100-guide
      supplies.needed: unconfirmed
      supplies.inlet: unconfirmed
      usual_per_rack: unconfirmed
      slots: unconfirmed

  mi300x:
    name: AMD Instinct MI300X server, EPYC host
    aliases: [mi300x-epyc]
    note: Modelled on the Supermicro AS-8125GS-TNMR2.
    family: mi300x
    gpus: 8
    gpu: MI300X
    gpu_memory_gb: 192
    cpus: 2
    cpu: EPYC 9374F
    memory_gb: 1536
    cache_tb: 7
    scale_up: Infinity Fabric
    scale_up_gb_s: 896
    height_u: 8
    max_w: 11500
    supplies: {count: 6, needed: 4, inlet: c19}
    usual_per_rack: 4
    slots: *oem_slots
    management_ports: [BMC]
    defaults:
      - set: {compute.technology: ethernet, storage.technology: ethernet}
    source: mlperf-systems
    sources:
      scale_up_gb_s: unconfirmed
      height_u: unconfirmed
      max_w: unconfirmed
      supplies: unconfirmed
      usual_per_rack: unconfirmed
      slots: unconfirmed
      management_ports: unconfirmed

  mi300x-xeon:
    extends: mi300x
    name: AMD Instinct MI300X server, Xeon host
    note: Modelled on the Dell PowerEdge XE9680.
    cpu: Xeon Platinum 8460Y+
    memory_gb: 2048
    cache_tb: 7.68
    height_u: 6
    kg: 114.05
    supplies: {count: 6, needed: 5}
    management_ports: [iDRAC]
    source: xe9680-device-type
    sources: {cpu: mlperf-systems, memory_gb: mlperf-systems, cache_tb: mlperf-systems}
