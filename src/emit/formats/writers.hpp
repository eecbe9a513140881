// The function behind each format.

#pragma once

#include "emit/formats/format.hpp"

namespace railwright {

// The functions behind the list of formats. Each is a Format::make.
using FormatWriter = std::vector<OutputFile>(const ExportRequest& request,
                                             Diagnostics& diagnostics);

FormatWriter xlsx_files;
FormatWriter proposal_files;
FormatWriter label_files;
FormatWriter netbox_files;
FormatWriter slurm_tree_files;
FormatWriter slurm_block_files;
FormatWriter slurm_yaml_files;
FormatWriter kubernetes_files;
FormatWriter kueue_files;
FormatWriter nccl_env_files;
FormatWriter ibsim_files;
FormatWriter topo_files;
FormatWriter opensm_files;
FormatWriter cvt_files;
FormatWriter cvt_unified_files;
FormatWriter address_files;
FormatWriter nvue_files;
FormatWriter sonic_files;
FormatWriter eos_files;
FormatWriter frr_files;
FormatWriter netplan_files;
FormatWriter dhcp_files;
FormatWriter ansible_files;
FormatWriter air_files;
FormatWriter dot_files;
FormatWriter containerlab_files;

}  // namespace railwright
