#pragma once

#include <memory>

namespace hearsay {

/// A value that takes one pointer of room until it is first written. For state that most holders never have.
template <class T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& other) : value_(other.value_ ? std::make_unique<T>(*other.value_) : nullptr) {}
    Lazy(Lazy&&) noexcept = default;
    Lazy& operator=(Lazy other) noexcept {
        value_.swap(other.value_);
        return *this;
    }
    ~Lazy() = default;

    const T& operator*() const {
        static const T unwritten;
        return value_ ? *value_ : unwritten;
    }
    const T* operator->() const { return &**this; }

    T& write() {
        if (!value_) value_ = std::make_unique<T>();
        return *value_;
    }

    // As HEARSAY_FIELDS, so that one never written hashes as a default value does.
    template <class Visit>
    void visit_fields(Visit&& visit) {
        if (value_) visit(*value_);
    }
    template <class Visit>
    void visit_fields(Visit&& visit) const {
        visit(**this);
    }

private:
    std::unique_ptr<T> value_;
};

}  // namespace hearsay
