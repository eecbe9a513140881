// Uses the installed library as another project would. tests/package/run checks what it prints.

#include <iostream>

#include <railwright/railwright.hpp>

int main() {
  namespace api = railwright::api;
  const api::Cluster cluster = api::Cluster::from_spec("{platform: dgx-h100, nodes: 31}");
  std::cout << "version " << api::version() << "\ngpus " << cluster.totals().gpus << '\n';
  for (const api::Order& order : cluster.bill())
    std::cout << order.part << ' ' << order.quantity << '\n';
  std::cout << cluster.design_json() << cluster.analysis_json()
            << cluster.simulation_json("alltoall", 1 << 30);
  for (const auto& file : cluster.exported("slurm")) std::cout << file.second;
  cluster.write_pack("library-pack");
  std::cout << "again " << api::Cluster::from_file("library-pack/spec.yaml").totals().nodes << '\n';
  const api::Change grown = api::Cluster::open({"library-pack"}).extend({{"add", "dgx-b200=2"}});
  std::cout << "grown " << grown.cluster.totals().gpus << '\n';
  try {
    const api::Monitor monitor;
    monitor.stop();
    std::cout << cluster.analyze({}, monitor).text;
  } catch (const api::Error& error) {
    std::cout << error.what();
  }
  try {
    api::Cluster::from_spec("{platform: dgx-h100, nodes: 4, catalog: library-pack/catalog.yaml}");
  } catch (const api::Error& error) {
    std::cout << "status " << error.status() << '\n' << error.json();
  }
}
