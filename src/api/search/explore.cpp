// Screens candidates by their sizing, builds the rest, and keeps the best.

#include "api/search/explore.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "api/design_spec.hpp"
#include "api/search/budget.hpp"
#include "api/search/outline.hpp"
#include "api/search/scorecard_spec.hpp"
#include "api/search/space.hpp"
#include "support/parallel.hpp"

namespace railwright {
namespace {

/// Runs `work` for each index on the machine's cores, and tells how far it is.
template <typename Work>
void with_progress(std::string_view what, std::size_t count, std::size_t threads,
                   const Control& control, const Work& work) {
  std::mutex one_at_a_time;
  std::size_t begun = 0;
  in_parallel(
      count,
      [&](std::size_t index) {
        {
          const std::scoped_lock lock(one_at_a_time);
          control.begin(fmt::format("{} {} of {}", what, ++begun, count));
        }
        work(index);
      },
      threads);
  control.poll();
}

struct Candidate {
  Settings settings;
  std::size_t group = 0;  ///< Equal where the values of the user's own axes are.
  std::size_t shape = 0;  ///< Equal where all but the media that the search tries are.
  MediaPolicy media = MediaPolicy::any;
  std::optional<Outline> outline;
  std::optional<Scorecard> card;
  std::vector<Diagnostic> refusal;
  bool waiting = true;

  template <typename Step>
  void attempt(const Step& step) {
    Diagnostics found;
    collect(found, step);
    refusal = found.all();
  }
};

class Search {
 public:
  Search(const SpecFiles& catalog, const SearchRequest& request, const Control& control,
         Exploration& result)
      : catalog_(catalog), request_(request), control_(control), result_(result) {
    const Space space = open_space(catalog, request);
    result.axes = space.axes;
    std::size_t groups = 1;
    for (const Axis& axis : request.axes) groups *= axis.values.size();
    std::size_t index = 0;
    for (Variant& variant : variants_of(request.settings, space.axes)) {
      const std::size_t medium = index / groups % space.media.size();
      if (!space.slows_the_adapters(variant.settings)) {
        candidates_.push_back({std::move(variant.settings), index % groups,
                               index - (medium * groups), space.media[medium]});
      }
      ++index;
    }
    result.candidates = std::ssize(candidates_);
  }

  std::vector<RankedDesign> run() {
    if (!request_.exhaustive) screen_by_sizing();
    // What a candidate looks beaten by may turn out unbuildable, and then it gets its own turn.
    for (std::vector<Candidate*> wave = next_wave(); !wave.empty(); wave = next_wave()) build(wave);
    std::vector<RankedDesign> contenders;
    for (Candidate& one : candidates_) {
      result_.beaten_on_sizing += one.waiting ? 1 : 0;
      result_.unbuildable += one.refusal.empty() ? 0 : 1;
      if (one.card) contenders.push_back({std::move(one.settings), std::move(*one.card)});
    }
    return contenders;
  }

  /// Why nothing was found.
  [[nodiscard]] Diagnostic failure() const {
    if (!broken_.empty()) {
      return {Code::no_design_found, "no design that can be built meets the constraints",
              fmt::format("Relax {}.", list_text({broken_.begin(), broken_.end()}, "or"))};
    }
    const Diagnostic& first = candidates_.front().refusal.front();
    return {Code::no_design_found,
            Message("no candidate can be built. The first is refused because {}", first.what()),
            first.fix, first.path, first.where};
  }

  /// A design of a million GPUs takes a gigabyte.
  [[nodiscard]] std::size_t threads() const { return max_links_ > 1'000'000 ? 2 : 8; }

 private:
  /// Sizing does not read the media, so candidates that differ only in them are sized once.
  void size_all() {
    std::map<std::size_t, std::vector<Candidate*>> by_shape;
    for (Candidate& one : candidates_) by_shape[one.shape].push_back(&one);
    std::vector<std::vector<Candidate*>> shapes;
    shapes.reserve(by_shape.size());
    for (auto& [shape, alike] : by_shape) shapes.push_back(std::move(alike));
    constexpr std::size_t batch = 16;
    with_progress(
        "sizing", (shapes.size() + batch - 1) / batch, 8, control_, [&](std::size_t index) {
          PricedCatalog spent;
          for (const std::vector<Candidate*>& alike :
               shapes | std::views::drop(index * batch) | std::views::take(batch)) {
            Candidate& first = *alike.front();
            first.attempt([&] {
              Sizing sizing = size_with(catalog_, first.settings, std::exchange(spent, {}));
              first.outline = outline_of(sizing, result_.by_cost);
              spent = std::move(sizing.model.catalog);
            });
            for (Candidate* other : alike | std::views::drop(1)) {
              other->refusal = first.refusal;
              other->outline = first.outline;
              if (other->outline) other->outline->media = other->media;
            }
          }
        });
  }

  void screen_by_sizing() {
    size_all();
    std::set<std::tuple<std::size_t, MediaPolicy, std::vector<Count>>> seen;
    constexpr Count links_of_overhead = 10'000;  // What any build costs, however small.
    Count links = 0;
    for (Candidate& one : candidates_) {
      one.waiting = false;
      if (!one.outline) continue;
      if (!seen.emplace(one.group, one.outline->media, one.outline->identity).second) {
        ++result_.repeated;
      } else if (is_ruled_out(*one.outline, request_.constraints)) {
        ++result_.outside_constraints;
        broken_.insert(
            is_ruled_out(*one.outline, {.max_switches = request_.constraints.max_switches})
                ? option_of(&Constraints::max_switches)
                : option_of(&Constraints::min_bisection_tbps));
      } else {
        one.waiting = true;
        links += one.outline->links + links_of_overhead;
        max_links_ = std::max(max_links_, one.outline->links);
      }
    }
    prunes_ = links >= request_.links_worth_building;
  }

  std::vector<Candidate*> next_wave() {
    std::vector<Candidate*> wave;
    for (Candidate& one : candidates_) {
      const auto beats_it = [&](const Candidate& other) {
        return (other.waiting || other.card) && other.group == one.group && other.outline &&
               one.outline &&
               ((prunes_ && (looks_better(*other.outline, *one.outline) ||
                             is_far_leaner(*other.outline, *one.outline))) ||
                (!result_.by_cost && is_freer(*other.outline, *one.outline)));
      };
      if (one.waiting && std::ranges::none_of(candidates_, beats_it)) wave.push_back(&one);
    }
    return wave;
  }

  void build(const std::vector<Candidate*>& wave) {
    with_progress("building", wave.size(), threads(), control_, [&](std::size_t index) {
      Candidate& one = *wave[index];
      one.attempt([&] {
        const ResolvedSpec built = design_with(catalog_, one.settings, {control_.stop});
        one.card = with_spec(brief_score(built.model), built.spec);
        if (broken_constraint(one.card->metrics, request_.constraints) == nullptr)
          add_training(built.model, control_, *one.card);
      });
    });
    for (Candidate* one : wave) {
      one->waiting = false;
      if (!one->card) continue;
      const ConstraintField broken = broken_constraint(one->card->metrics, request_.constraints);
      ++(broken == nullptr ? result_.built : result_.outside_constraints);
      if (broken == nullptr) continue;
      broken_.insert(option_of(broken));
      one->card.reset();
    }
  }

  const SpecFiles& catalog_;
  const SearchRequest& request_;
  const Control& control_;
  Exploration& result_;
  std::vector<Candidate> candidates_;
  std::set<std::string> broken_;
  bool prunes_ = false;
  Count max_links_ = 0;
};

/// Under a budget, candidates are ranked at the size that the usual design reaches.
SearchRequest at_a_trial_size(const SpecFiles& catalog, const SearchRequest& request,
                              const Control& control) {
  control.begin("fitting the budget");
  const std::optional<RankedDesign> usual =
      largest_within(catalog, request.settings, request.constraints, control);
  SearchRequest trial = request;
  trial.settings = usual ? usual->settings : with_nodes(request.settings, 1);
  trial.constraints = {.max_oversubscription = request.constraints.max_oversubscription,
                       .max_cut_off = request.constraints.max_cut_off};
  return trial;
}

std::vector<RankedDesign> grown_to_the_budget(const SpecFiles& catalog,
                                              const std::vector<RankedDesign>& front,
                                              const Constraints& constraints, std::size_t threads,
                                              const Control& control) {
  std::vector<std::optional<RankedDesign>> largest(front.size());
  with_progress("fitting the budget,", front.size(), threads, control, [&](std::size_t index) {
    std::optional<RankedDesign>& one = largest[index];
    one = largest_within(catalog, front[index].settings, constraints, {control.stop});
    if (one && front[index].card.metrics.training)
      add_training(design_with(catalog, one->settings, {control.stop}).model, control, one->card);
  });
  std::vector<RankedDesign> grown;
  for (std::optional<RankedDesign>& one : largest) {
    if (one && broken_constraint(one->card.metrics, constraints) == nullptr)
      grown.push_back(std::move(*one));
  }
  return front_of(std::move(grown), true);
}

std::vector<KeyChange> changes_from(const Settings& given, const Settings& chosen) {
  std::vector<KeyChange> changes;
  for (const auto& [key, value] : chosen) {
    if (!given.contains(key) || given.at(key).inline_text() != value.inline_text())
      changes.push_back({key, value.inline_text()});
  }
  for (const auto& [key, value] : given) {
    if (!chosen.contains(key)) changes.push_back({key, "null"});
  }
  return changes;
}

}  // namespace

Exploration explore(const SearchRequest& request, const FileResolver& read,
                    const Control& control) {
  const Settings& settings = request.settings;
  const SpecFiles catalog = catalog_for(settings, read);
  Exploration result{
      .by_cost = catalog.prices != nullptr,
      .by_budget = request.constraints.max_kw && std::ranges::none_of(settings, gives_size)};
  if (request.constraints.max_cost && !result.by_cost)
    refuse(Code::missing_key, "--max-cost needs prices",
           "Name a price list under 'prices' in the spec.", "prices");
  for (const Axis& axis : request.axes) {
    if (axis.key == "catalog" || std::ranges::any_of(axis.values, [&](const std::string& value) {
          return names_a_file(axis.key, value);
        }))
      refuse(Code::usage, Message("a search cannot vary {key}", axis.key),
             "Run one search for each file.");
  }

  const SearchRequest sized =
      result.by_budget ? at_a_trial_size(catalog, request, control) : request;
  Search search(catalog, sized, control, result);
  std::vector<RankedDesign> front = front_of(search.run(), result.by_budget);
  if (front.empty()) {
    result.diagnostics.push_back(search.failure());
  } else if (result.by_budget) {
    front = grown_to_the_budget(catalog, front, request.constraints, search.threads(), control);
    if (front.empty()) {
      result.diagnostics.emplace_back(
          Code::no_design_found,
          "no size of any candidate fits the budget and meets the constraints",
          "Raise --max-kw, or relax a constraint.");
    }
  }
  const bool predicts =
      !front.empty() && front.front().card.metrics.summary.gpus <= max_gpus_predicted;
  result.designs.resize(front.size());
  with_progress("scoring", front.size(), search.threads(), control, [&](std::size_t index) {
    const Control quiet{control.stop};
    RankedDesign& one = front[index];
    if (predicts) {
      const ResolvedSpec built = design_with(catalog, one.settings, quiet);
      one.card = with_spec(score(built.model, "", quiet), built.spec);
    }
    result.designs[index] = std::move(one.card);
    result.designs[index].name = std::to_string(index + 1);
    result.designs[index].changes = changes_from(settings, one.settings);
  });
  const bool has_final_size = std::ranges::any_of(
      settings, [](const auto& one) { return one.first.starts_with("grow_to."); });
  const auto is_capped = [&](const Scorecard& card) {
    const YamlValue* nodes = card.spec.find_path("grow_to.nodes");
    return has_final_size && nodes != nullptr &&
           nodes->text == std::to_string(card.metrics.summary.nodes);
  };
  if (const auto capped = std::ranges::find_if(result.designs, is_capped);
      result.by_budget && capped != result.designs.end())
    result.diagnostics.emplace_back(
        Code::budget_unused,
        Message(
            "the designs stop at {gpus}, the final size in grow_to, though more may fit the budget",
            as_count(capped->metrics.summary.gpus, "GPU")),
        "Raise grow_to or remove it, to find the most that fit.");
  return result;
}

}  // namespace railwright
