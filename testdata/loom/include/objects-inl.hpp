inline int loom::Shuttle::weight() const { return 6; }
