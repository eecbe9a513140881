// railwright._core: the public library for Python. railwright/ gives it the shape that users see.

#include <chrono>
#include <future>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "railwright/railwright.hpp"

namespace {

namespace py = pybind11;
namespace api = railwright::api;

/// Runs `work` on another thread with the interpreter released. A signal's exception, such as
/// KeyboardInterrupt, stops the work and is raised once that has ended.
template <typename Work>
auto interruptible(const Work& work) {
  const api::Monitor monitor;
  auto outcome = std::async(std::launch::async, [&] { return work(monitor); });
  const auto ends_soon = [&] {
    const py::gil_scoped_release released;
    return outcome.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!ends_soon()) {
    if (PyErr_CheckSignals() == 0) continue;
    monitor.stop();
    {
      const py::gil_scoped_release released;
      outcome.wait();
    }
    throw py::error_already_set();
  }
  return outcome.get();
}

/// An operation of the library, as a function of all but its last parameter, the monitor.
template <typename... Parameters, typename Operation>
auto bound(Operation operation) {
  return [operation](const Parameters&... given) {
    return interruptible(
        [&](const api::Monitor& monitor) { return std::invoke(operation, given..., monitor); });
  };
}

/// Users' files may hold any bytes, and messages quote them.
py::str text_of(const std::string& bytes) {
  return py::bytes(bytes).attr("decode")("utf-8", "replace");
}

void raise_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const api::Error& error) {
    const py::object raised =
        py::module_::import("railwright.results")
            .attr("error_from")(text_of(error.what()), error.status(), error.json());
    PyErr_SetObject(py::type::of(raised).ptr(), raised.ptr());
  }
}

void add_values(const py::module_& module) {
  py::class_<api::Result>(module, "Result")
      .def_readonly("status", &api::Result::status)
      .def_readonly("json", &api::Result::json)
      .def_property_readonly("text", [](const api::Result& result) { return text_of(result.text); })
      .def_property_readonly("files", [](const api::Result& result) {
        const py::dict files;
        for (const auto& [name, bytes] : result.files) files[text_of(name)] = py::bytes(bytes);
        return files;
      });
  py::class_<api::Column>(module, "Column")
      .def_readonly("name", &api::Column::name)
      .def_readonly("texts", &api::Column::texts)
      .def_readonly("numbers", &api::Column::numbers)
      .def_readonly("is_whole", &api::Column::is_whole);
  py::class_<api::Change>(module, "Change")
      .def_readonly("cluster", &api::Change::cluster, py::return_value_policy::copy)
      .def_readonly("work", &api::Change::work);
  py::class_<api::Source>(module, "Source")
      .def(py::init<std::string, std::optional<std::string>, std::optional<api::Cluster>,
                    std::string>());
}

void add_cluster(const py::module_& module) {
  using api::Cluster;
  using api::Options;
  const auto method = [](auto operation) { return bound<Cluster, Options>(operation); };
  py::class_<Cluster>(module, "Cluster")
      .def_static("open", bound<api::Source, Options>(&Cluster::open))
      .def_static("imported", bound<Options>(&Cluster::imported))
      .def("warnings", [](const Cluster& cluster) { return text_of(cluster.warnings()); })
      .def("table", bound<Cluster, std::string>(&Cluster::table))
      .def("design", method(&Cluster::design))
      .def("explain", method(&Cluster::explain))
      .def("analyze", method(&Cluster::analyze))
      .def("simulate", method(&Cluster::simulate))
      .def("train", method(&Cluster::train))
      .def("verify", method(&Cluster::verify))
      .def("audit", method(&Cluster::audit))
      .def("accept", method(&Cluster::accept))
      .def("diff", &Cluster::diff, py::call_guard<py::gil_scoped_release>())
      .def("extend", method(&Cluster::extend))
      .def("rename", method(&Cluster::rename))
      .def("revise", method(&Cluster::revise))
      .def("export_files", method(&Cluster::export_files))
      .def("save", method(&Cluster::save));
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  using api::Options;
  py::register_local_exception_translator(raise_error);
  add_values(module);
  add_cluster(module);
  module.def("version", &api::version)
      .def("check", bound<std::string>(&api::check))
      .def("compare", bound<std::vector<api::Source>, Options>(&api::compare))
      .def("explore", bound<api::Source, Options>(&api::explore))
      .def("inspect", bound<Options>(&api::inspect))
      .def("verify", bound<Options>(&api::verify))
      .def("catalog", bound<Options>(&api::catalog));
}
