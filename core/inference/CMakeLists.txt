aglens_add_library(inference
  SOURCES
    api_table.cpp
    inference.cpp
    old_keras.cpp
    shape.cpp
    state.cpp
    store.cpp
    value.cpp
    library/builtins.cpp
    library/callbacks.cpp
    library/containers.cpp
    library/datasets.cpp
    library/effects.cpp
    library/keras.cpp
    library/keras_training.cpp
    library/library.cpp
    library/named_tuples.cpp
    library/retraces.cpp
    library/settings.cpp
    library/temporary_objects.cpp
    library/tensor_models.cpp
    library/tf_function.cpp
    library/tracing.cpp
    library/trainable.cpp
    python/attributes.cpp
    python/branches.cpp
    python/calls.cpp
    python/classes.cpp
    python/counters.cpp
    python/expressions.cpp
    python/first_iteration.cpp
    python/functions.cpp
    python/guards.cpp
    python/loops.cpp
    python/modules.cpp
    python/operators.cpp
    python/parameters.cpp
    python/renewal.cpp
    python/sequences.cpp
    python/statements.cpp
    python/subscripts.cpp
    python/tensors.cpp
    python/updates.cpp
  LINK aglens_semantic
  PRIVATE_LINK tomlplusplus::tomlplusplus)
aglens_embed(aglens_inference apiTableText ${PROJECT_SOURCE_DIR}/resources/api.toml)
set_source_files_properties(api_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
