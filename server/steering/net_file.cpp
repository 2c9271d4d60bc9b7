#include "steering/net_file.hpp"

#include <algorithm>
#include <charconv>

#include "core/text/user_text.hpp"

namespace hearsay {
namespace {

constexpr float largest_weight = 1e6F;  ///< Far beyond what training gives, and too small for a sum to overflow.

std::string shortest(float value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string format_rays(const Rays& rays) {
    return "fov " + shortest(rays.fov_degrees) + " offset " + shortest(rays.offset_degrees) + " count " +
           std::to_string(rays.count) + " range " + shortest(rays.range_m);
}

std::string format_net(std::string_view name, const Mlp& net) {
    std::string text = std::string(name) + " inputs " + std::to_string(net.inputs) + " hidden " +
                       std::to_string(net.hidden) + " outputs " + std::to_string(net.outputs) + "\n";
    size_t next = 0;
    for (size_t unit = 0; unit < net.hidden + net.outputs; ++unit)
        for (size_t left = 1 + (unit < net.hidden ? net.inputs : net.hidden); left > 0; --left)
            text += shortest(net.weights[next++]) + (left > 1 ? " " : "\n");
    return text;
}

/// Tokenizer for a net file. A `#` starts a comment.
class NetWords {
public:
    NetWords(std::string path, std::string text, std::string remedy)
        : text_(std::move(text)), remedy_(std::move(remedy)), where_{std::move(path), 1, 1} {}

    /// Empty at the end.
    std::string_view take() {
        for (bool in_comment = false; at_ < text_.size(); ++at_) {
            const char letter = text_[at_];
            in_comment = letter != '\n' && (in_comment || letter == '#');
            if (letter == '\n') {
                ++where_.line;
                line_start_ = at_ + 1;
            } else if (!in_comment && letter != ' ' && letter != '\t') {
                break;
            }
        }
        const size_t from = at_;
        at_ = std::min(text_.find_first_of(" \t\n#", from), text_.size());
        where_.column = static_cast<int>(from - line_start_) + 1;
        where_.length = static_cast<int>(at_ - from);
        return std::string_view(text_).substr(from, at_ - from);
    }

    void expect(std::string_view wanted) {
        if (const std::string_view word = take(); word != wanted) fail_on(word, "'" + std::string(wanted) + "'");
    }

    float number() {
        const std::string_view word = take();
        float value = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
        if (error != std::errc{} || end != word.data() + word.size() || !(std::abs(value) <= largest_weight))
            fail_on(word, "a number within a million of 0");
        return value;
    }

    float number_after(std::string_view name) {
        expect(name);
        return number();
    }

    [[noreturn]] void fail(const std::string& message) const { throw InputError(where_, message + remedy_); }

private:
    [[noreturn]] void fail_on(std::string_view word, const std::string& wanted) const {
        if (at_ == text_.size()) fail("this net file is cut short");
        fail("this net file is damaged: expected " + wanted + ", not '" + printable(word) + "'");
    }

    std::string text_, remedy_;
    Location where_;
    size_t at_ = 0, line_start_ = 0;
};

void read_net(NetWords& words, Mlp& net) {
    for (const auto& [key, size] :
         {std::pair{"inputs", net.inputs}, {"hidden", net.hidden}, {"outputs", net.outputs}}) {
        words.expect(key);
        words.expect(std::to_string(size));
    }
    for (float& weight : net.weights) weight = words.number();
}

std::string text_of_net_file(const Steering& steering, Files& files, const std::string& remedy) {
    try {
        return files.text(steering.net_file, steering.where);
    } catch (const InputError& error) {
        if (files.read().contains(steering.net_file)) throw;
        const std::string& cause = error.diagnostics().front().message;
        throw InputError(steering.where, cause.ends_with('?') ? cause + " If not," + remedy.substr(1) : cause + remedy);
    }
}

}  // namespace

std::string format_net_file(const SteeringNets& nets, const std::string& remark) {
    std::string text = "hearsay-net " + std::to_string(net_file_version) + "\n# " + escaped(remark) + "\nrays " +
                       format_rays(nets.rays) + "\n";
    for (const Skill skill : all_skills) text += format_net(skill_names[raw(skill)], nets.skills[raw(skill)]);
    return text + format_net("arbiter", nets.arbiter) + "end\n";
}

SteeringNets read_net_file(const Kind& kind, Files& files) {
    const Steering& steering = *kind.steering;
    const std::string remedy =
        "; 'hearsay train WORLD --kind " + kind.name + " --out " + printable(steering.net_file) + "' writes a new one";
    NetWords words(steering.net_file, text_of_net_file(steering, files, remedy), remedy);
    if (words.take() != "hearsay-net") words.fail("this is not a net file, which begins with 'hearsay-net'");
    if (const float version = words.number(); version != net_file_version)
        words.fail("this net file is of version " + shortest(version) + ", and this Hearsay reads version " +
                   std::to_string(net_file_version));

    words.expect("rays");
    Rays trained;
    trained.fov_degrees = words.number_after("fov");
    trained.offset_degrees = words.number_after("offset");
    trained.count = static_cast<int>(words.number_after("count"));
    trained.range_m = words.number_after("range");
    words.expect(skill_names[0]);  // First, so that a truncated number is not reported as a ray mismatch.
    const Rays& rays = *kind.rays;
    if (trained != rays)
        throw InputError(steering.where, "this net was trained for rays of " + format_rays(trained) + ", and '" +
                                             kind.name + "' has " + format_rays(rays) + remedy);

    SteeringNets nets(rays);
    for (const Skill skill : all_skills) {
        if (skill != all_skills[0]) words.expect(skill_names[raw(skill)]);
        read_net(words, nets.skills[raw(skill)]);
    }
    words.expect("arbiter");
    read_net(words, nets.arbiter);
    words.expect("end");
    if (!words.take().empty()) words.fail("this net file is damaged: something follows 'end'");
    return nets;
}

}  // namespace hearsay
