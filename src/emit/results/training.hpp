// A prediction of training, its interruptions and the cost of ownership, in tables, text and JSON.

#pragma once

#include "emit/results/findings.hpp"
#include "evaluate/training/training.hpp"

namespace railwright {

/// "350 ms", "6.2 s", "14 min", "3.1 h" or "41 days".
std::string duration_text(double seconds);

/// "Llama 3 70B on 512 H100 GPUs in 64 nodes".
std::string training_title(const Training& training);
/// Labelled sentences: the model, the batch, the layout, the speed and the memory.
std::vector<std::pair<std::string, std::string>> training_facts(const Training& training);
/// What the prediction rests on.
std::string training_basis(const Training& training);
/// "Tensor exchange".
std::string_view title_of(StepCause cause);
DataTable step_table(const Training& training);
DataTable exchange_table(const Training& training);
/// The fastest layouts that the search routed.
DataTable layout_table(const Training& training);

std::string training_text(const Training& training, const Style& style);
Json training_json(const Training& training);
Json layout_json(const ParallelLayout& layout);

/// At least two significant digits.
std::string rate_text(double rate);
std::string_view title_of(StopCause cause);
DataTable stop_table(const Interruptions& interruptions);
DataTable spare_table(const Interruptions& interruptions);
/// Labelled sentences: stops, checkpoints and spares.
std::vector<std::pair<std::string, std::string>> interruption_facts(
    const Interruptions& interruptions);
Json interruptions_json(const Interruptions& interruptions);

/// "1,234,500 USD", and with cents or their parts only for a small amount.
std::string amount_text(double amount, const std::string& currency = {});
/// "12,000,000 USD over 5 years, or 2.10 USD for a GPU-hour".
std::string ownership_text(const Ownership& ownership);
DataTable ownership_table(const Ownership& ownership);
Json ownership_json(const Ownership& ownership);

}  // namespace railwright
