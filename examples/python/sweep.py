"""Plots what oversubscription saves in modules, and what it costs in all-to-all bandwidth."""

import matplotlib.pyplot as plt
import pandas

import railwright

rows = []
for ratio in (1, 2, 3, 4):
    cluster = railwright.design({"platform": "dgx-h100", "gpus": 1024,
                                 "compute": {"oversubscription": ratio}})
    result = cluster.simulate("alltoall", size="1GiB")["results"][0]
    rows.append({"ratio": cluster.design["fabrics"][0]["oversubscription"],
                 "modules": cluster.summary["modules"], "alltoall GB/s": result["busbw_gb_s"]})

table = pandas.DataFrame(rows).set_index("ratio")
print(table)
table.plot(marker="o", subplots=True, xlabel="oversubscription of the leaves")
plt.savefig("sweep.png")
