# What predictions of collectives assume. A platform takes the entry that matches most of its
# scale_up and scale_up_gb_s. docs/calibration.md sets the results beside the measured runs.
format: 1
sources:
  nccl-runs:
    grade: derived
    title: Fitted to published nccl-tests runs, which the manual's calibration page lists

collectives:
  any-scale-up:
    name: Collectives on any other scale-up link
    fabric_efficiency: 94%
    step_us: 4.3
    message_us: 0.6
    reduction_racks: 2
    slow_step_factor: 3
    slow_racks_share: 50%
    slow_racks_alltoall_share: 25%
    scale_up_efficiency: 75%
    source: nccl-runs
    sources: {scale_up_efficiency: unconfirmed}
  nvlink4:
    extends: any-scale-up
    name: Collectives on fourth-generation NVLink
    scale_up: NVLink
    scale_up_gb_s: 900
    scale_up_efficiency: 82%
    reduction_efficiency: 62%
    source: nccl-runs
  nvlink5:
    extends: any-scale-up
    name: Collectives on fifth-generation NVLink
    scale_up: NVLink
    scale_up_gb_s: 1800
    scale_up_efficiency: 75%
    reduction_efficiency: 54%
    source: nccl-runs
  infinity-fabric:
    extends: any-scale-up
    name: Collectives on a full mesh of Infinity Fabric
    scale_up: Infinity Fabric
    scale_up_efficiency: 72%
    source: nccl-runs
