# Where the facts come from. Files load in name order, and a source is declared before its use.
format: 1
sources:
  unconfirmed: {grade: unconfirmed, title: No source was found. Confirm it before ordering.}
  derived: {grade: derived, title: Arithmetic or reasoning on the entry's sourced facts}
  user: {grade: user, title: Given in the user's own files}

  dgx-h100-guide:
    grade: vendor
    title: NVIDIA DGX H100/H200 user guide
    url: https://docs.nvidia.com/dgx/dgxh100-user-guide/introduction-to-dgxh100.html
  dgx-b200-guide:
    grade: vendor
    title: NVIDIA DGX B200 user guide
    url: https://docs.nvidia.com/dgx/dgxb200-user-guide/introduction-to-dgxb200.html
  dgx-gb200-guide:
    grade: vendor
    title: NVIDIA DGX GB200 user guide
    url: https://docs.nvidia.com/dgx/dgxgb200-user-guide/hardware.html
  basepod-ra:
    grade: vendor
    title: NVIDIA DGX BasePOD reference architecture
    url: https://docs.nvidia.com/dgx-basepod/reference-architecture-infrastructure-foundation-enterprise-ai/latest/reference-architectures.html
  superpod-h100-ra:
    grade: vendor
    title: NVIDIA DGX SuperPOD H100 reference architecture, RA-11333-001 V11
    url: https://docs.nvidia.com/dgx-superpod-reference-architecture-dgx-h100.pdf
  superpod-b300-ra:
    grade: vendor
    title: NVIDIA DGX SuperPOD B300 reference architecture, Spectrum-X
    url: https://docs.nvidia.com/dgx-superpod/reference-architecture/scalable-infrastructure-b300/latest/
  superpod-xdr-ra:
    grade: vendor
    title: NVIDIA DGX SuperPOD B300 reference architecture, Quantum-X800
    url: https://docs.nvidia.com/dgx-superpod/reference-architecture/scalable-infrastructure-b300-xdr/latest/dgx-superpod-architecture.html
  superpod-gb200-ra:
    grade: vendor
    title: NVIDIA DGX SuperPOD GB200 reference architecture, RA-11338-001
    url: https://docs.nvidia.com/dgx-superpod/reference-architecture-scalable-infrastructure-gb200/latest/network-fabrics.html
  superpod-gb300-ra:
    grade: second-hand
    title: NVIDIA DGX SuperPOD GB300 reference architecture, table 3, as quoted by others
    url: https://docs.nvidia.com/pdf/dgx-spod-gb300-ra.pdf
  nvl72-enterprise-ra:
    grade: vendor
    title: NVIDIA NVL72 AI Factory enterprise reference architecture
    url: https://docs.nvidia.com/enterprise-reference-architectures/nvl72-ai-factory/latest/components.html
  qm97-manual:
    grade: vendor
    title: NVIDIA QM97X0 user manual
    url: https://docs.nvidia.com/networking/display/QM97X0PUB/Interfaces
  sn5000-manual:
    grade: vendor
    title: NVIDIA SN5000 user manual, with the breakout modes of the Cumulus Linux 5.14 guide
    url: https://docs.nvidia.com/networking/display/sn5000/data+interfaces
  cumulus-guide:
    grade: vendor
    title: Cumulus Linux 5.14 user guide, Switch Port Attributes
    url: https://github.com/CumulusNetworks/docs
  sonic-port-config:
    grade: vendor
    title: SONiC port_config.ini for the SN5600
    url: https://github.com/sonic-net/sonic-buildimage
  ufm-manual:
    grade: vendor
    title: NVIDIA UFM Enterprise user manual, appendix on SHARP
    url: https://docs.nvidia.com/networking/display/ufmenterpriseumv6231
  mlnx-os-manual:
    grade: vendor
    title: NVIDIA MLNX-OS user manual, Subnet Manager
    url: https://docs.nvidia.com/networking/display/nvidiamlnxosusermanualv3123014/subnet+manager
  mma4z00-manual:
    grade: vendor
    title: NVIDIA MMA4Z00-NS product specification
    url: https://docs.nvidia.com/networking/display/800GMMA4Z00NS/Overview
  mma-t-manuals:
    grade: vendor
    title: NVIDIA product specifications of the Ethernet-only multimode modules, with their fibres
    url: https://docs.nvidia.com/networking/display/800gmma4z00nst/overview
  mms4x00-manual:
    grade: vendor
    title: NVIDIA MMS4X00-NS400 product specification
    url: https://docs.nvidia.com/networking/display/mms4x00ns400/overview
  mcp4y10-manual:
    grade: vendor
    title: NVIDIA MCP4Y10 product specification
    url: https://docs.nvidia.com/networking/display/mcp4y10nxxx2x400pub/overview
  mcp7y-manuals:
    grade: vendor
    title: NVIDIA product specifications of the MCP7Y splitter cables
    url: https://docs.nvidia.com/networking/display/MCP7Y00NXXX800pub
  mca7j-manual:
    grade: vendor
    title: NVIDIA MCA7J60 product specification
    url: https://docs.nvidia.com/networking/display/mca7j60nxxx800pub/overview
  cisco-ucs-sheet:
    grade: vendor
    title: Cisco UCS 6536 spec sheet, table 15. It describes the parts and does not show Nexus support.
  mlperf-systems:
    grade: vendor
    title: System descriptions that AMD and Dell submitted to MLPerf Inference 4.1
    url: https://github.com/mlcommons/inference_results_v4.1

  linkx-deck:
    grade: vendor
    title: NVIDIA LinkX 400G portfolio, 7 October 2024
    url: https://docs.nvidia.com/linkx-400gbe-ndr-combo-main-portfolio-100g-pam4.pdf
  cabling-rules:
    grade: vendor
    title: NVIDIA's cabling requirements for NDR and 400G Ethernet
    url: https://docs.nvidia.com/networking/display/intrcnctcabreqndr400eth
  connectx8-manual: {grade: vendor, title: "NVIDIA ConnectX-8 user manual, sections 6.3 and 9.1"}
  gb300-page:
    grade: vendor
    title: NVIDIA GB300 NVL72 product page
    url: https://www.nvidia.com/en-us/data-center/gb300-nvl72/
  enterprise-wire-maps:
    grade: vendor
    title: The wire maps of NVIDIA's enterprise reference architectures
    url: https://github.com/NVIDIA/enterprise-ras
  dell-xe-sheet:
    grade: vendor
    title: Dell PowerEdge XE spec sheet, and the technical guides of the XE9780 and XE9785
    url: https://www.delltechnologies.com/asset/en-us/products/servers/technical-support/poweredge-xe-ai-spec-sheet.pdf
  dell-networking-guide: {grade: vendor, title: "Dell's networking quick reference guide, June 2026"}
  dell-z9864f-sheet: {grade: vendor, title: Dell PowerSwitch Z9864F-ON spec sheet}
  dell-optics-sheet: {grade: vendor, title: Dell's spec sheet of transceivers and cables}
  lenovo-sr680a-guide:
    grade: vendor
    title: Lenovo ThinkSystem SR680a V4 product guide
    url: https://lenovopress.lenovo.com/lp2264-thinksystem-sr680a-v4-server
  sonic-202605:
    grade: vendor
    title: SONiC 202605, each switch's platform.json, buffer templates and table of headroom
    url: https://github.com/sonic-net/sonic-buildimage
  sonic-ds5000:
    grade: vendor
    title: Celestica's platform files for the DS5000, in pull request 28275 to SONiC
    url: https://github.com/sonic-net/sonic-buildimage/pull/28275
  cumulus-features:
    grade: vendor
    title: Cumulus Linux 5.14 user guide, on ports, ECMP, BGP, EVPN multihoming and access control lists
    url: https://github.com/CumulusNetworks/docs
  arista-avd:
    grade: vendor
    title: The configurations that Arista's AVD generates
    url: https://github.com/aristanetworks/avd
  gb200-network-guide: {grade: vendor, title: "NVIDIA Mission Control 2.3.0, GB200 north-south network deployment guide"}
  sonic-platforms:
    grade: vendor
    title: SONiC's platform.json of each switch
    url: https://github.com/sonic-net/sonic-buildimage

  ml-engineering:
    grade: second-hand
    title: The Machine Learning Engineering book's tables of accelerators, which cite the makers
    url: https://github.com/stas00/ml-engineering
  portrayal:
    grade: second-hand
    title: Portrayal's device library, which cites the makers' guides by table
    url: https://github.com/roc-ops/Portrayal
  dell-on-nvidia: {grade: second-hand, title: "NVIDIA's switches in Dell's networking quick reference guide, June 2026"}
  nvidia-notes: {grade: second-hand, title: "Public notes on NVIDIA's data sheets, manuals and reference designs of 2026; addresses not recorded"}
  maker-notes: {grade: second-hand, title: "Public notes on the maker's data sheet; address not recorded"}
  netbox-library:
    grade: second-hand
    title: NetBox community device-type library (CC0)
    url: https://github.com/netbox-community/devicetype-library
  nautobot-library:
    grade: second-hand
    title: Nautobot device-type library
    url: https://github.com/nautobot/devicetype-library
  xe9680-device-type:
    grade: second-hand
    title: A device type for the PowerEdge XE9680 that cites Dell's technical guide
    url: https://github.com/lukeponio/devicetype-library
  hedgehog-profile:
    grade: second-hand
    title: Hedgehog's switch profile for the Celestica DS5000
    url: https://github.com/githedgehog/fabric
  interconnect-list:
    grade: second-hand
    title: A transcription of NVIDIA's lists of switches, adapters and interconnects, late 2026
    url: https://github.com/pi4-dev/nvidia-networking
  rackula-notes:
    grade: second-hand
    title: Rackula's research notes, which cite NVIDIA's manuals line by line
    url: https://github.com/RackulaLives/Rackula
  superpod-notes:
    grade: second-hand
    title: Reference notes on network, facility, GB300 and storage; each row cites a vendor's document
    url: https://github.com/joanmarcriera/dgx-superpod-as-code
  dgx-catalog:
    grade: second-hand
    title: A public hardware catalog of September 2026 that cites the DGX user guides; address not recorded
  planner-catalog:
    grade: second-hand
    title: A public cluster planner's catalog that cites Supermicro, WEKA and NVIDIA data sheets; address not recorded
  connectx7-notes:
    grade: second-hand
    title: Notes of August 2026 on NVIDIA's ConnectX-7 hardware manual
    url: https://networking-docs.nvidia.com/connectx7hw
  bluefield3-list:
    grade: second-hand
    title: An extract of NVIDIA's BlueField-3 firmware compatibility list and Lenovo Press LP1809

  community: {grade: weak, title: "Community lists, reseller pages and operators' scripts; addresses not recorded"}
