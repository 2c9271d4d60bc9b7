#pragma once

#include <array>
#include <mutex>
#include <thread>
#include <utility>

namespace hearsay {

/// Lends scratch objects to any number of threads, and makes another when none is free.
///
/// A lease is exclusive, unlike a thread-local variable. A nested call therefore gets an object of its own, and so
/// does a task that the thread picks up while it waits for others.
template <class Scratch>
class ScratchPool {
    // Plain pointers, because GCC does not inline unique_ptr's moves in the large units that take most leases.
    struct Node {
        Scratch scratch;
        Node* next = nullptr;
    };

    struct alignas(64) FreeList {
        std::mutex mutex;
        Node* first = nullptr;
    };

public:
    /// It must not outlive the pool.
    class Lease {
    public:
        explicit Lease(FreeList& list) : list_(list) {
            const std::scoped_lock lock(list.mutex);
            node_ = list.first != nullptr ? list.first : new Node();
            list.first = node_->next;
        }
        ~Lease() {
            const std::scoped_lock lock(list_.mutex);
            node_->next = list_.first;
            list_.first = node_;
        }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;

        Scratch& operator*() const { return node_->scratch; }
        Scratch* operator->() const { return &node_->scratch; }

    private:
        FreeList& list_;
        Node* node_;
    };

    ~ScratchPool() { trim(); }

    /// A thread keeps to one list, so it seldom waits, and mostly gets the object that is in its cache.
    Lease borrow() { return Lease(lists_[std::hash<std::thread::id>{}(std::this_thread::get_id()) % lists_.size()]); }

    /// Frees the objects that are not lent out.
    void trim() {
        for (FreeList& list : lists_) {
            const std::scoped_lock lock(list.mutex);
            while (list.first != nullptr) delete std::exchange(list.first, list.first->next);
        }
    }

private:
    std::array<FreeList, 128> lists_;
};

}  // namespace hearsay
