"""Holds resources/api.toml to the real libraries.

The argument is the table. Each claim that is untrue is printed, and so is a share of exercised
entries that is too small. With `--missed`, the names that were not exercised go to standard error.

- A library in ABSENT is passed over unless it is installed. Any other must be there.
- A name under `keras` may be in Keras 3 or in `tf.keras`. One that only Keras 2 has is in
  ELSEWHERE, with the other names that cannot be looked up. One under `tensorflow` may be in
  `tf.compat.v1`. Each function that a name leads to is held to the entry.
- A method with `needs = "method"` must be missing from a symbolic tensor.
- A wildcard is held to each public function or class that it covers.
- Functions are called in a `tf.function`: on placeholders, and on plain values. Nothing is called
  that might download, wait or touch a file outside a scratch folder.
- What a `model` adds is left to inference_test.
"""

import contextlib
import functools
import gc
import importlib
import importlib.util
import inspect
import io
import itertools
import logging
import os
import re
import sys
import tempfile
import tomllib
import warnings
from collections import Counter
from pathlib import Path
from types import ModuleType

os.environ.update(TF_CPP_MIN_LOG_LEVEL="3", KERAS_BACKEND="tensorflow", MPLBACKEND="agg")

import keras
import numpy as np
import tensorflow as tf

# Of the names whose entry says what a call gives, needs or runs: those that are listed, and those
# under a wildcard. A listed op that gives one tensor must always be exercised.
LEAST_SHARE = {"listed": 0.92, "covered": 0.8}

ABSENT = """cv2 PIL scipy sklearn skimage librosa soundfile matplotlib imageio gym gymnasium nltk
pandas yaml datasets tqdm wandb mlflow tensorflow_datasets"""

ELSEWHERE = r"""
keras\.Optimizer\.(minimize|lr|build_from_config)  # Keras 2
| tensorflow\.Tensor\.numpy  # An eager tensor
| tensorflow\.Tensor\.to_tensor  # A ragged one
"""

NEVER_CALLED = r"""
keras\.(applications|datasets)\..* | (wandb|mlflow|gym|gymnasium|nltk|tensorflow_datasets|tqdm)\..*
| .*\.(set_seed|set_random_seed|set_global_generator|seed|set_state|setstate|show|test)
| numpy\.(random\.set_.*|set(_.*|bufsize|err.*)|info|show_.*) | librosa\..*
| cv2\.(?!(resize|cvtColor|flip|GaussianBlur|imread|imwrite)$).*  # Others open devices and windows.
| os\.(makedirs|mkdir|remove) | scipy\..*\.(set_.*|register_.*|seterr|errstate) | .*\.savefig
| tensorflow\.distribute\..*(TPU|ParameterServer|MultiWorker).*
"""

# The dtypes that aglens tells apart. It knows nothing of a tensor of any other.
KNOWN_DTYPES = {"bool", "int32", "int64", "uint8", "string", "float16", "float32", "float64"}


def f(*shape):
    """Sample floats. An array among a sample's arguments stands for a tensor."""
    return np.linspace(0.1, 0.9, int(np.prod(shape)), dtype=np.float32).reshape(shape)


def i(*shape):
    return (np.arange(int(np.prod(shape)), dtype=np.int32) % 2).reshape(shape)


def s(*shape):
    return np.full(shape, b"1", dtype=object)


def c(*shape):
    return f(*shape).astype(np.complex64)


def b(*shape):
    return i(*shape) > 0


def call(*arguments, **keywords):
    return arguments, keywords


def square():
    return f(3, 3) + np.eye(3, dtype=np.float32)


# Without a sample, one of these is given for each required parameter that PARAMETERS lacks.
OPERANDS = [square(), f(2, 4, 4, 3), f(3), i(3), b(3), s(3), c(4, 4, 4), f(), i(), s(), f(2, 4, 3)]

PARAMETERS = {
    name: value
    for names, value in {
        "axis axis1 source": 0,
        "axis2 destination k n N shift repeats stride strides ksize pool_size": 1,
        "offset_height offset_width": 1,
        "num_classes depth num_segments block_size num_samples num_rows M": 2,
        "target_height target_width frame_length frame_step window_length": 2,
        "shape size": [2, 3],
        "dtype out_type": "float32",
        "padding": "SAME",
        "rate level lower minval x_min min_value delta max_delta alpha beta q threshold": 0.25,
        "upper maxval x_max max_value central_fraction max_val gamma": 0.75,
        "contrast_factor saturation_factor": 0.5,
        "pattern rewrite": "a",
        "encoding input_encoding output_encoding": "UTF-8",
        "seed": [1, 2],
    }.items()
    for name in names.split()
}

# Arguments, by the end of a qualified name. The longest end that fits is taken.
SAMPLES = {
    end: samples
    for ends, *samples in [
        ("tensorflow.concat", call([f(2, 3), f(2, 3)], 0)),
        (
            "stack concatenate add_n accumulate_n global_norm hstack vstack",
            call([f(2, 3), f(2, 3)]),
        ),
        ("dstack column_stack parallel_stack", call([f(2, 3), f(2, 3)])),
        ("reshape", call(f(2, 3), [3, 2])),
        ("ndarray.reshape", call(np.array([9]))),
        ("broadcast_to", call(f(3), [2, 3])),
        ("ensure_shape", call(f(3), [3])),
        ("fill full", call([2, 3], f())),
        ("tile", call(f(2, 3), [2, 1])),
        ("pad", call(f(2, 3), [[1, 1], [0, 0]])),
        ("slice", call(f(2, 3), [0, 0], [1, 1])),
        ("builtins.slice", call(1)),
        ("strided_slice", call(f(2, 3), [0, 0], [1, 1])),
        ("reverse", call(f(2, 3), [0])),
        ("reverse_sequence", call(f(2, 3), i(2), 1)),
        ("l2_normalize", call(f(3)), call(f(2, 3), [0, 1])),
        ("gather take embedding_lookup", call(f(2, 3), i(3))),
        ("gather_nd", call(f(2, 3), i(3, 2))),
        ("TensorArray.gather", call(i(2))),
        ("TensorArray.read", call(i())),
        ("TensorArray.stack TensorArray.concat", call()),
        ("Strategy.gather", call(f(2, 3), 0)),
        ("Strategy.reduce", call("SUM", f(2, 3), 0)),
        ("take_along_axis", call(f(2, 3), i(2, 3), 0)),
        ("boolean_mask", call(f(3, 2), b(3))),
        ("where", call(b(3)), call(b(3), f(3), f(3))),
        ("constant", call([1.0, 2.0]), call([1, 2], "int64")),
        ("tensorflow.Variable keras.Variable", call([1.0, 2.0])),
        ("bitcast", call(f(3), "int32")),
        ("backend.squeeze", call(f(1, 3), 0)),
        ("sigmoid_cross_entropy_with_logits", call(labels=f(3), logits=f(3))),
        ("pad_to_bounding_box", call(f(4, 4, 3), 1, 1, 6, 6)),
        ("GradientTape.watch", call(f(3))),
        ("Dataset.concatenate", call(tf.data.Dataset.range(2))),
        ("sample_from_datasets", call([tf.data.Dataset.range(2)])),
        ("OneDeviceStrategy", call("cpu")),
        ("rand randn", call(2, 3)),
        ("ndarray.transpose", call()),
        ("ndarray.item", call(0)),
        ("ndindex", call(i(), 2)),
        ("json.dump", call(1, io.StringIO())),
        ("pickle.dump", call(1, io.BytesIO())),
        ("write writelines", call("a")),
        ("cv2.resize", call(f(4, 4, 3), (2, 2))),
        ("cv2.cvtColor cv2.flip", call(f(4, 4, 3), 1)),
        ("cv2.GaussianBlur", call(f(4, 4, 3), (3, 3), 0)),
        ("cv2.imwrite", call("saved.png", f(4, 4, 3))),
        ("fromarray", call(f(4, 4))),
        ("numpy.flip", call(f(2, 3), 0)),
        ("gaussian_filter gaussian_gradient_magnitude gaussian_laplace", call(f(4, 4), f())),
        ("tensordot", call(f(3, 3), f(3, 3), 1)),
        ("einsum", call("ij,jk->ik", f(2, 3), f(3, 2))),
        ("split", call(f(4), 2)),
        ("strings.split", call(s()), call(s(3))),
        ("str.split", call()),
        ("meshgrid", call(f(2), f(3))),
        ("dynamic_partition", call(f(3), i(3), 2)),
        ("dynamic_stitch", call([i(3)], [f(3)])),
        ("clip_by_global_norm", call([f(3)], 1.0)),
        ("clip clip_by_value", call(f(2, 3), 0.25, 0.75)),
        ("ndarray.clip", call(f(), 0.75)),
        ("ndarray.astype", call("int32")),
        ("range arange", call(i())),
        ("Dataset.range", call(2)),
        ("linspace logspace geomspace", call(f(), f(), 3)),
        ("one_hot multi_hot", call(i(3), 2)),
        ("scatter_nd ops.scatter", call(i(2, 1), f(2), [3])),
        (
            "tensor_scatter_nd_update tensor_scatter_nd_add tensor_scatter_nd_sub",
            call(f(3), i(2, 1), f(2)),
        ),
        (
            "tensor_scatter_nd_max tensor_scatter_nd_min ops.scatter_update",
            call(f(3), i(2, 1), f(2)),
        ),
        ("slice_update", call(f(3), [0], f(2))),
        ("segment_max segment_mean segment_min segment_prod segment_sum", call(f(3), i(3))),
        ("unsorted_segment_max unsorted_segment_mean unsorted_segment_min", call(f(3), i(3), 2)),
        ("unsorted_segment_prod unsorted_segment_sum unsorted_segment_sqrt_n", call(f(3), i(3), 2)),
        ("in_top_k", call(i(2), f(2, 3), 1), call(f(2, 3), i(2), 1)),
        ("polyval", call([f(), f()], f(3))),
        ("scalar_mul", call(2.0, f(3))),
        ("histogram_fixed_width", call(f(3), f(2))),
        ("band_part", call(f(3, 3), 0, -1)),
        ("set_diag", call(f(3, 3), f(3))),
        ("conv1d", call(f(2, 4, 3), f(1, 3, 3), 1, "SAME")),
        ("conv2d depthwise_conv2d", call(f(2, 4, 4, 3), f(1, 1, 3, 3), [1, 1, 1, 1], "SAME")),
        ("conv3d", call(f(2, 4, 4, 4, 3), f(1, 1, 1, 3, 3), [1] * 5, "SAME")),
        ("atrous_conv2d", call(f(2, 4, 4, 3), f(1, 1, 3, 3), 1, "SAME")),
        ("separable_conv2d", call(f(2, 4, 4, 3), f(1, 1, 3, 1), f(1, 1, 3, 3), [1] * 4, "SAME")),
        ("conv1d_transpose", call(f(2, 4, 3), f(1, 3, 3), [2, 4, 3], 1)),
        ("nn.conv2d_transpose conv_transpose", call(f(2, 4, 4, 3), f(1, 1, 3, 3), [2, 4, 4, 3], 1)),
        ("nn.conv3d_transpose", call(f(2, 4, 4, 4, 3), f(1, 1, 1, 3, 3), [2, 4, 4, 4, 3], 1)),
        ("convolution ops.conv depthwise_conv", call(f(2, 4, 4, 3), f(1, 1, 3, 3))),
        ("backend.conv2d backend.depthwise_conv2d", call(f(2, 4, 4, 3), f(1, 1, 3, 3))),
        ("backend.conv1d", call(f(2, 4, 3), f(1, 3, 3))),
        ("ops.conv_transpose", call(f(2, 4, 4, 3), f(1, 1, 3, 3), 1)),
        ("ops.separable_conv", call(f(2, 4, 4, 3), f(1, 1, 3, 1), f(1, 1, 3, 3))),
        ("avg_pool3d max_pool3d", call(f(2, 4, 4, 4, 3), 1, 1, "SAME")),
        ("bias_add", call(f(2, 3), f(3))),
        (
            "batch_normalization",
            call(f(2, 3), f(3), f(3), f(3), f(3), 0.1),
            call(f(2, 3), f(3), f(3), 1),
        ),
        ("moments sufficient_statistics", call(f(2, 3), [0])),
        ("depth_to_space space_to_depth", call(f(2, 4, 4, 4), 2)),
        ("sparse_softmax_cross_entropy_with_logits", call(i(2), f(2, 3))),
        ("sparse_categorical_crossentropy sparse_categorical_accuracy", call(i(2), f(2, 3))),
        ("sparse_top_k_categorical_accuracy", call(i(2), f(2, 3))),
        ("ctc_loss", call(i(2, 2), f(4, 2, 3), i(2), i(2))),
        ("permute_dimensions", call(f(2, 3), [1, 0])),
        ("repeat_elements", call(f(2, 3), 2, 0)),
        ("backend.switch", call(b(), f(3), f(3))),
        ("random.categorical", call(f(2, 3), 2)),
        ("stateless_categorical", call(f(2, 3), 2, [1, 2])),
        ("random.randint", call([2, 3], 0, 2), call(i(), 5), call(i(), 5, [2, 3])),
        ("random.poisson random.gamma", call([2, 3], f()), call(f())),
        ("numpy.random.uniform numpy.random.normal", call(f(), 1.0, [2, 3])),
        ("Generator.uniform Generator.normal", call(f(), 1.0, [2, 3])),
        ("integers Generator.randint", call(i(), 5, [2, 3])),
        ("numpy.random.random Generator.random random_sample standard_normal", call([2, 3])),
        ("randrange", call(i(), 5)),
        ("random.uniform Random.uniform", call(f(), 1.0)),
        ("tensorflow.random.uniform keras.random.uniform", call([2, 3])),
        ("triangular", call(f(), 1.0), call(f(), 0.5, 1.0)),
        ("backend.arange", call(3)),
        ("polyfit", call(f(3), f(3), 1)),
        ("apply_along_axis", call(np.sum, 0, f(2, 3))),
        ("vsplit dsplit array_split", call(f(2, 2, 2), 2)),
        ("multivariate_normal", call(f(2), np.eye(2))),
        ("dirichlet", call(f(2))),
        ("nce_loss sampled_softmax_loss", call(f(4, 3), f(4), i(2, 1), f(2, 3), 2, 4)),
        ("fused_batch_norm", call(f(2, 4, 4, 3), f(3), f(3))),
        ("weighted_moments", call(f(2, 3), [0], f(2, 3))),
        ("ctc_greedy_decoder ctc_beam_search_decoder", call(f(4, 2, 3), i(2))),
        ("nn.pool", call(f(2, 4, 3), [2], "MAX")),
        ("xw_plus_b relu_layer", call(f(2, 3), f(3, 3), f(3))),
        ("random.split", call(i(2))),
        ("all_candidate_sampler", call(i(2, 1).astype(np.int64), 1, 2, True)),
        ("uniform_candidate_sampler", call(i(2, 1).astype(np.int64), 1, 2, True, 4)),
        ("log_uniform_candidate_sampler", call(i(2, 1).astype(np.int64), 1, 2, True, 4)),
        ("IoU OneHotIoU", call(2, [0])),
        ("PrecisionAtRecall RecallAtPrecision", call(0.5)),
        ("SensitivityAtSpecificity SpecificityAtSensitivity", call(0.5)),
        ("str.replace", call("a", "b")),
        ("startswith endswith", call("a")),
        ("os.path.split", call(s())),
        ("crop_and_resize", call(f(2, 4, 4, 3), f(2, 4), i(2), [2, 2])),
        ("non_max_suppression non_max_suppression_with_scores", call(f(2, 4), f(2), 2)),
        ("non_max_suppression_padded", call(f(2, 4), f(2), 2)),
        ("draw_bounding_boxes", call(f(2, 4, 4, 3), f(2, 1, 4), f(1, 3))),
        ("extract_patches", call(f(2, 4, 4, 3), [1] * 4, [1] * 4, [1] * 4, "SAME")),
        ("grayscale_to_rgb", call(f(4, 4, 1))),
        ("ssim", call(f(16, 16, 1), f(16, 16, 1), 1.0)),
        ("adjust_jpeg_quality", call(f(4, 4, 3), 50)),
        ("random_jpeg_quality", call(f(4, 4, 3), 50, 60)),
        ("encode_jpeg encode_png", call(f(4, 4, 3).astype(np.uint8))),
        ("decode_and_crop_jpeg", call(s(), i(4))),
        ("decode_jpeg decode_png decode_bmp decode_gif decode_image read_file", call(s())),
        ("decode_csv", call(s(), [0.0])),
        ("parse_single_example", call(s(), {"a": tf.io.FixedLenFeature([], tf.int64)})),
        ("parse_example", call(s(2), {"a": tf.io.FixedLenFeature([], tf.int64)})),
        ("substr", call(s(3), 0, 1)),
        ("strings.join", call([s(3), s(3)])),
        ("strings.format", call("{}", f(3))),
        ("to_hash_bucket to_hash_bucket_fast ngrams", call(s(3), 2)),
        ("signal.stft", call(f(16), 4, 2)),
        ("inverse_stft", call(c(4, 3), 4, 2)),
        ("ops.stft", call(f(16), 4, 2, 4)),
        ("extract_sequences", call(f(16), 4, 2)),
        ("mdct", call(f(16), 4)),
        ("StaticHashTable.lookup", call(s(3))),
        ("Dataset.shuffle Dataset.skip Dataset.prefetch rebatch ragged_batch", call(2)),
        ("Dataset.take", call(2)),
        ("Dataset.shard", call(2, 0)),
        ("Dataset.repeat Dataset.unique", call()),
        ("with_options", call(tf.data.Options())),
        ("Dense Embedding LSTM GRU SimpleRNN LSTMCell GRUCell SimpleRNNCell", call(2), call(2, 2)),
        ("Conv1D Conv2D Conv3D Conv1DTranspose Conv2DTranspose SeparableConv2D", call(2, 1)),
        ("MultiHeadAttention ConvLSTM1D ConvLSTM2D Conv3DTranspose", call(2, 1)),
        ("Convolution1D Convolution2D SeparableConv1D RandomCrop", call(2, 1)),
        ("DepthwiseConv1D GroupNormalization", call(1)),
        ("EinsumDense", call("ab,bc->ac", 2)),
        ("img_to_array", call(f(4, 4, 3))),
        ("pad_sequences", call(i(2, 3))),
        ("DepthwiseConv2D MaxPooling1D AveragePooling2D", call(1)),
        ("Rescaling RandomRotation RandomZoom RandomContrast RandomBrightness", call(0.5)),
        ("RandomTranslation", call(0.5, 0.5)),
        ("Activation", call("relu")),
        ("Reshape", call([-1])),
        ("MultiHeadAttention()", call(f(2, 4, 3), f(2, 4, 3))),
        ("LSTMCell() GRUCell() SimpleRNNCell()", call(f(2, 3), [f(2, 2), f(2, 2)])),
        ("add_weight", call(shape=[2], initializer="zeros")),
        ("numpy.expand_dims", call(f(2, 3), 1), call(f(2, 3), axis=-1)),
        ("numpy.squeeze", call(f(2, 1, 3)), call(f(1, 1, 3), 1), call(f(1, 1, 3), axis=0)),
        ("numpy.stack", call([f(3), f(3) * 2]), call([f(3), f(3) * 2], 1)),
        ("numpy.transpose", call(f(2, 3, 4)), call(f(2, 3, 4), [0, 2, 1])),
        ("numpy.matmul", call(f(2, 3), f(3, 2))),
        ("numpy.reshape", call(f(2, 3), [3, 2])),
        ("numpy.clip", call(f(2, 3), 0.25, 0.75)),
        ("numpy.einsum", call("ij,jk->ik", f(2, 3), f(3, 2))),
        ("numpy.array numpy.asarray", call(f(2, 3)), call(f(2, 3), "int32")),
        ("save savez savez_compressed savetxt", call("saved", f(3))),
        ("builtins.open io.open", call(s(), "w")),
        ("re.sub re.subn", call("a", "b", s())),
        ("re.match re.search re.findall re.finditer re.fullmatch re.split", call("a", s())),
        ("sleep", call(0)),
    ]
    for end in ends.split()
}

# An object of each class whose members the table lists.
RECEIVERS = {
    "tensorflow.Tensor": lambda: placeholder(f(2, 3)),
    "tensorflow.Variable": lambda: eagerly(lambda: tf.Variable(f(2, 3))),
    "tensorflow.TensorArray": lambda: tf.TensorArray(tf.float32, 2).unstack(f(2, 3)),
    "tensorflow.TensorShape": lambda: tf.TensorShape([2]),
    "tensorflow.Module": lambda: eagerly(built_layer_module),
    "tensorflow.GradientTape": tf.GradientTape,
    "tensorflow.data.Dataset": lambda: tf.data.Dataset.range(4),
    "tensorflow.distribute.Strategy": tf.distribute.get_strategy,
    "tensorflow.lookup.StaticHashTable": lambda: eagerly(
        lambda: tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(["a"], [1]), 0)
    ),
    "tensorflow.types.experimental.PolymorphicFunction": lambda: tf.function(lambda: 1),
    "keras.Layer": lambda: eagerly(built_layer),
    "keras.Loss": keras.losses.MeanSquaredError,
    "keras.Metric": lambda: eagerly(keras.metrics.Mean),
    "keras.Optimizer": lambda: eagerly(keras.optimizers.Adam),
    "numpy.ndarray": lambda: f(3, 3),
    "numpy.random.Generator": np.random.default_rng,
    "random.Random": lambda: importlib.import_module("random").Random(),
    "builtins.str": lambda: "a b",
    "io.IOBase": io.StringIO,
    "logging.Logger": logging.getLogger,
    "queue.Queue": lambda: importlib.import_module("queue").Queue(),
}

# The table keeps these with the class that they resemble.
LOOKALIKES = {
    "builtins.list": "builtins.set builtins.dict collections.deque",
    "builtins.set": "builtins.dict collections.deque",
    "builtins.dict": "builtins.set collections.deque",
    "builtins.str": "builtins.bytes",
    "io.IOBase": "csv.DictWriter io.StringIO",
    "numpy.random": "numpy.random.Generator",
    "numpy.random.Generator": "numpy.random.RandomState numpy.random",
}


def matches(pattern, name):
    return re.fullmatch(pattern, name, re.VERBOSE) is not None


def built_layer():
    layer = keras.layers.BatchNormalization()
    layer.build((2, 3))
    return layer


def built_layer_module():
    module = tf.Module()
    module.parts = [tf.Variable(1.0), tf.Variable(1.0, trainable=False)]
    return module


def eagerly(make):
    with tf.init_scope():
        return make()


def placeholder(array):
    return tf.compat.v1.placeholder("string" if array.dtype == object else array.dtype, array.shape)


VARIABLES = {}


def variable(array):
    key = (array.dtype, array.shape)
    if key not in VARIABLES:
        VARIABLES[key] = eagerly(lambda: tf.Variable(array))
    return VARIABLES[key]


def replaced(value, change):
    if isinstance(value, np.ndarray):
        return change(value)
    if isinstance(value, dict):
        return {key: replaced(item, change) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(replaced(item, change) for item in value)
    return value


class Traced(BaseException):
    """Ends a trace before TensorFlow makes a function of its graph."""


def traced(action):
    """What `action` gives in a `tf.function`."""

    def body():
        raise Traced(action())

    try:
        tf.function(body, autograph=False).get_concrete_function()
    except Traced as end:
        return end.args[0]


def attempt(function, sample, change=placeholder):
    """The result of a call, or its exception."""
    try:
        arguments, keywords = replaced(sample, change)
        return function(*arguments, **keywords)
    except Exception as error:
        return error


def failed(result):
    return isinstance(result, Exception)


# Names


def read(text):
    table = {}
    for group in tomllib.loads(text)["api"]:
        for owner, word in itertools.product(group["in"].split(), group["names"].split()):
            name, _, op = word.partition("=")
            table[f"{owner}.{name}"] = {**group, "op": op}
    return table


def is_installed(name):
    library = name.partition(".")[0]
    return library not in ABSENT.split() or importlib.util.find_spec(library) is not None


def below(value, words):
    for word in words:
        if not hasattr(value, word) and isinstance(value, ModuleType):
            with contextlib.suppress(ImportError):
                importlib.import_module(f"{value.__name__}.{word}")
        if not hasattr(value, word):
            return []
        value = getattr(value, word)
    return [value]


def distinct(values):
    return list({id(value): value for value in values}.values())


@functools.cache
def found(name):
    """Everything that a name of the table stands for."""
    library, *words = name.split(".")
    roots = {"keras": [keras, tf.keras], "tensorflow": [tf, tf.compat.v1]}.get(library)
    if name.startswith("tensorflow.python."):
        return below(importlib.import_module(name.rpartition(".")[0]), words[-1:])
    roots = roots or [importlib.import_module(library)]
    return distinct(value for root in roots for value in below(root, words))


def exists(name):
    owner, _, word = name.rpartition(".")
    if word.endswith("*"):
        return bool(found(owner))
    if any(found(f"{each}.{word}") for each in [owner, *LOOKALIKES.get(owner, "").split()]):
        return True
    return owner in RECEIVERS and traced(lambda: hasattr(RECEIVERS[owner](), word))


def covered(table, wildcard, owner=None):
    """The names that get their entry from a wildcard."""
    owner = owner or wildcard.rpartition(".")[0]
    words = {word for module in found(owner) for word in dir(module) if word[0] != "_"}
    for word in sorted(words):
        name = f"{owner}.{word}"
        is_class = word[0].isupper()
        if name in table or (wildcard[-4:] != "all*" and is_class != (wildcard[-4:] == "Any*")):
            continue
        if any(map(callable, found(name))):
            yield name


# Samples


def parameters_of(function):
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None


def samples_for(name, function):
    words = name.split(".")
    for start in range(len(words)):
        if (end := ".".join(words[start:])) in SAMPLES:
            return SAMPLES[end]
    parameters = parameters_of(function)
    if isinstance(function, np.ufunc):
        return [call(*[operand] * function.nin) for operand in OPERANDS]
    if parameters is None or (parameters and parameters[0].kind == parameters[0].VAR_POSITIONAL):
        operands = [*OPERANDS[:4], f(), i(), s()]
        return [*(call(*[each] * count) for each in operands for count in (1, 2)), call()]
    required = [
        each.name
        for each in parameters
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]
    operands = OPERANDS if set(required) - set(PARAMETERS) else [None]
    if matches(".*(loss|metrics).*", name):
        # The table takes it that no loss is complex.
        operands = [each for each in operands[:5] if each is None or each.size < 96]
    return [call(*[PARAMETERS.get(each, operand) for each in required]) for operand in operands]


def with_options(function, sample):
    """The sample with each Boolean option turned over, since one may ask for more results."""
    arguments, keywords = sample
    for each in (parameters_of(function) or [])[len(arguments) :]:
        if isinstance(each.default, bool):
            yield arguments, {**keywords, each.name: not each.default}


# What a call gives


def is_one_tensor(value):
    return tf.is_symbolic_tensor(value) or isinstance(value, tf.RaggedTensor | tf.SparseTensor)


def is_array(value):
    return isinstance(value, np.ndarray | np.generic)


def is_variable(value):
    return isinstance(value, tf.Variable | keras.Variable)


def all_of(test, kinds=object):
    def holds(value):
        return isinstance(value, kinds) and all(map(test, tf.nest.flatten(value)))

    return holds


def is_instance(kinds):
    return lambda value: isinstance(value, kinds)


KINDS = {
    "foreign": all_of(lambda value: not tf.is_tensor(value)),
    "none": lambda value: value is None,
    "bool": is_instance(bool),
    "int": is_instance(int),
    "float": is_instance(float),
    "string": is_instance(str | bytes),
    "strings": all_of(is_instance(str), list),
    "array": is_array,
    "arrays": all_of(is_array),
    "tensor": is_one_tensor,
    "tensors": all_of(is_one_tensor),
    "tensor-list": all_of(is_one_tensor, list),
    "variable": is_variable,
    "variables": all_of(is_variable, list | tuple),
    "dataset": is_instance(tf.data.Dataset),
    "dtype": is_instance(tf.DType),
}


def dtype_of(value):
    if isinstance(value, np.ndarray) and value.dtype == object:
        return "string"
    return getattr(value.dtype, "name", value.dtype)


def dtype_fault(entry, subject, sample, result):
    arguments, keywords = sample
    position = entry.get("dtype-at", len(arguments))
    claim = arguments[position] if position < len(arguments) else keywords.get("dtype")
    claim = getattr(claim, "name", claim) or entry.get("dtype")
    if claim == "same":
        arrays = [each for each in tf.nest.flatten(subject) if hasattr(each, "dtype")]
        claim = dtype_of(arrays[0]) if arrays else None
        if claim not in KNOWN_DTYPES:
            return None
    for each in tf.nest.flatten(result) if claim else []:
        real = dtype_of(each) if hasattr(each, "dtype") else claim
        if real != claim and not (claim == "float" and "float" in real):
            return f"has dtype {real}, not {claim}"


def shape_fault(entry, subject, sample, result):
    arguments, keywords = sample
    rule = entry.get("shape")
    if rule is None or not hasattr(result, "shape"):
        return None
    real = tf.TensorShape(result.shape)
    real = None if real.rank is None else real.as_list()
    own = list(subject.shape) if hasattr(subject, "shape") else None
    position = entry.get("shape-at", 0)
    match rule:
        case "same" if own is not None:
            others = [np.shape(each) for each in arguments if not isinstance(each, str)]
            shape = attempt(np.broadcast_shapes, call(*others))
            holds = not failed(shape) and real == list(shape)
        case "of-value" if own is not None and len(arguments) < 3:
            holds = real == own
        case "given" if position < len(arguments):
            sizes = arguments[position]
            holds = real == ([sizes] if isinstance(sizes, int) else sizes)
        case "reduced" if len(arguments) + len(keywords) > 1:
            holds = True
        case "scalar" | "reduced":
            holds = real == []
        case "rows":
            holds = real[:1] == own[:1]
        case "leading":
            holds = real[:-1] == own[:-1]
        case "windowed":
            pairs = zip(own[:-1], real, strict=False)
            holds = len(real) == len(own) and all(new is None for old, new in pairs if old is None)
        case "extended":
            holds = real[:-1] == own and real[-1] is not None
        case "dynamic":
            holds = real[0] is None
        case "image":
            holds = len(real or []) == 3 and real[:2] == [None, None]
        case "rankless":
            holds = real is None or "expand_animations" in keywords
        case _:
            holds = True
    return None if holds else f"has shape {real}, which is not {rule!r}"


def result_faults(entry, receiver, sample, result):
    kind = entry.get("returns", "unknown")
    subject = receiver if hasattr(receiver, "dtype") else next(iter(sample[0]), None)
    if kind == "object":
        types = [each for each in found(entry["class"]) if isinstance(each, type)]
        holds = not types or isinstance(result, tuple(types)) or entry["class"] in LOOKALIKES
    elif kind == "receiver":
        holds = isinstance(result, tf.data.Dataset | type(receiver))
    else:
        holds = kind not in KINDS or KINDS[kind](result)
    if not holds:
        yield f"gives {type(result).__name__}, not {kind!r}"
    elif kind.startswith(("tensor", "array", "variable")):
        yield dtype_fault(entry, subject, sample, result)
        yield shape_fault(entry, subject, sample, result)


def plain(array):
    return array.tolist()


def op_faults(entry, function, receiver, samples):
    """For a function that takes tensors. Yields at least once if it could be called."""
    is_first = True
    for sample in samples:
        result = attempt(function, sample)
        if failed(result):
            continue
        yield None
        yield from result_faults(entry, receiver, sample, result)
        if is_first:
            yield from variant_faults(entry, function, receiver, sample)
        is_first = False
        if not {"dtype", "shape"} & set(entry):
            break


def variant_faults(entry, function, receiver, sample):
    kind = {key: entry[key] for key in ("returns", "class") if key in entry}
    variants = [(each, placeholder) for each in with_options(function, sample)]
    for variant, change in [*variants, (sample, plain)]:
        if not failed(result := attempt(function, variant, change)):
            how = "on plain values" if change is plain else f"with {variant[1]}"
            faults = result_faults(kind, receiver, variant, result)
            yield from (f"{fault}, {how}" for fault in faults if fault)
    if entry.get("needs-rank"):
        result = attempt(function, sample, lambda each: tf.compat.v1.placeholder(each.dtype))
        yield None if failed(result) else "needs no rank"
    if "dtype-at" in entry and "model" not in entry and receiver is None:
        names = [each.name for each in parameters_of(function) or []][entry["dtype-at"] :]
        # In `tf.compat.v1`, `name` may stand there, which names no dtype.
        if names and not matches(".*type|name|dimension", names[0]):
            yield f"has `{names[0]}` at `dtype-at`"


def scalar_or_copy(array):
    return array.item() if array.ndim == 0 else array.copy()


def python_faults(entry, function, receiver, samples):
    """For a function that knows no tensors. Yields at least once if it could be called."""
    done = 0
    for sample in samples:
        is_text = entry.get("needs") in ("path", "text")
        result = attempt(function, sample, text_of if is_text else scalar_or_copy)
        if failed(result):
            continue
        yield None
        if "model" not in entry:
            yield from result_faults(entry, receiver, sample, result)
        if entry.get("returns") == "array" and not done:
            for variant in with_options(function, sample):
                if not failed(result := attempt(function, variant, scalar_or_copy)):
                    yield None if is_array(result) else f"is no array with {variant[1]}"
        if "needs" in entry:
            yield from need_faults(entry, function, sample)
        if (done := done + 1) == 2:
            break


def text_of(array):
    return array.item().decode() if array.dtype == object and array.ndim == 0 else array.copy()


def need_faults(entry, function, sample):
    """aglens reports a symbolic tensor in any argument, and for an array also one in a list."""
    arguments, keywords = sample
    wrappers = {"a symbolic tensor": placeholder, "a variable": variable}
    if entry["needs"] == "array":
        wrappers["a list of tensors"] = lambda array: [placeholder(np.array(row)) for row in array]
    for position, (what, wrapper) in itertools.product(range(len(arguments)), wrappers.items()):
        if not isinstance(argument := arguments[position], np.ndarray):
            continue
        with contextlib.suppress(TypeError):
            changed = (*arguments[:position], wrapper(argument), *arguments[position + 1 :])
            if not failed(attempt(function, (changed, keywords), text_of)):
                yield f"takes {what} as argument {position}"


def exact_faults(name, entry, function):
    op = found(f"tensorflow.{entry['op']}")[0]
    word = name.rpartition(".")[2]
    if name.startswith("numpy."):
        mixed = np.array([[-1.5, 0.0, 0.5], [2.5, 0.3, -0.7]], np.float32)
        count = len(samples_for(name, function)[0][0])
        operand = mixed > 0 if matches("all|any|logical.*", word) else mixed
        samples = SAMPLES.get(name) or [call(*[operand, operand[::-1]][:count])]
        if entry.get("shape") == "reduced":
            samples = [*samples, call(operand, 1), call(operand, axis=0, keepdims=True)]
    else:
        count = 2 if word in ("atan2", "pow") else 1
        samples = [call(*[x, 2.0][:count]) for x in (0.25, -0.5, 2.5)]
    compared = 0
    for sample in samples:
        if failed(wanted := attempt(function, sample, np.copy)):
            continue
        compared += 1
        real = attempt(op, sample, tf.constant)
        if failed(real) or np.shape(real) != np.shape(wanted):
            yield f"differs from tf.{entry['op']}, which gives {real!r:.80}"
        elif not np.allclose(real, wanted, rtol=1e-5, atol=1e-6, equal_nan=True):
            yield f"gives other numbers than tf.{entry['op']}"
    yield None if compared else "was not compared with its op"


# Classes


def variables_made(action):
    made = []

    def count(make, **options):
        made.append(options)
        return make(**options)

    with tf.variable_creator_scope(count):
        return action(), bool(made)


def class_faults(name, entry, function):
    """For the layers, losses, metrics and optimizers of Keras."""
    bases = tuple(found(entry["class"]))
    if not issubclass(function, bases):
        yield f"is no {entry['class']}"
        return
    if not {"weights", "creates-variables", "shape"} & set(entry):
        yield None
        return
    for sample in samples_for(name, function):
        instance, creates = variables_made(functools.partial(attempt, function, sample))
        if failed(instance):
            continue
        yield "creates no variables" if entry.get("creates-variables") and not creates else None
        if isinstance(instance, keras.Layer) and {"weights", "shape"} & set(entry):
            yield from layer_faults(entry, name, function, sample)
        return


def layer_faults(entry, name, function, sample):
    inputs = [call(f(*shape)) for shape in [(2, 4, 4, 3), (2, 4, 3), (2, 4, 4, 4, 3), (2, 3)]]
    for each in SAMPLES.get(name.rpartition(".")[2] + "()", inputs):
        layer = attempt(function, sample)
        result, creates = variables_made(functools.partial(attempt, layer, each, tf.constant))
        if not failed(result):
            yield "has no weights" if entry.get("weights") and not creates else None
            if "shape" in entry:
                yield None if tf.is_tensor(result) else "gives more than one tensor"
                yield dtype_fault(entry, each[0][0], each, result)
                yield shape_fault(entry, each[0][0], each, result)
            return
    yield "could not be called"


# Callbacks


class Probe:
    """Notes how its callback, which gives its first argument or else a number, is first run."""

    def __init__(self):
        self.seen = None

    @tf.autograph.experimental.do_not_convert
    def note(self, arguments, is_converted):
        graph = None if tf.executing_eagerly() else tf.compat.v1.get_default_graph()
        self.seen = self.seen or (is_converted, graph, arguments)


PROBE = Probe()


@tf.autograph.experimental.do_not_convert
def caller_is_converted():
    frame = sys._getframe()
    while not frame.f_code.co_name.endswith("callback"):
        frame = frame.f_back
    return frame.f_code.co_name != "callback"


def giving(result):
    """A function that tells PROBE how it is run, and gives `result(*arguments)`."""
    result = tf.autograph.experimental.do_not_convert(result)

    def callback(*arguments):
        PROBE.note(arguments, caller_is_converted())
        return result(*arguments)

    return callback


FIRST = giving(lambda x, *_: x)
ONE = giving(lambda *_: tf.constant(1))
TRUE = giving(lambda *_: tf.constant(True))
PAIR = giving(lambda state, x: (state, x))
DATASET = giving(lambda *_: tf.data.Dataset.range(2))
KEY = giving(lambda *_: tf.constant(0, tf.int64))
LESS = giving(lambda x: x < 0)


def numbers():
    return tf.data.Dataset.range(4)


def rows():
    return tf.ones([2, 3])


def on_numbers(*arguments, **keywords):
    return lambda run: numbers().apply(run(*arguments, **keywords))


def reducer():
    return tf.data.experimental.Reducer(KEY, FIRST, FIRST)


# How to have each function run a callback, by the end of its name.
USES = {
    "cond": lambda run: run(tf.constant(True), ONE, ONE),
    "case": lambda run: run([(tf.constant(True), ONE)], ONE),
    "switch_case": lambda run: run(tf.constant(0), [ONE, ONE]),
    "switch": lambda run: run(tf.constant(0), [FIRST, FIRST], rows()),
    "while_loop": lambda run: run(LESS, giving(lambda x: [x]), [tf.constant(1)]),
    "fori_loop": lambda run: run(0, 2, giving(lambda _, x: x), rows()),
    "tensorflow.scan": lambda run: run(FIRST, rows()),
    "ops.scan": lambda run: run(PAIR, tf.ones([3]), rows()),
    "py_function": lambda run: run(FIRST, [rows()], tf.float32),
    "numpy_function": lambda run: run(FIRST, [rows()], tf.float32),
    "py_func": lambda run: run(FIRST, [rows()], tf.float32),
    "wrap_function": lambda run: run(FIRST, [tf.TensorSpec([])]) and None,
    "Strategy.run": lambda run: run(FIRST, (rows(),)),
    "distribute_datasets_from_function": lambda run: eagerly(lambda: run(DATASET)),
    "from_generator": lambda run: eagerly(
        lambda: list(run(giving(lambda: iter([1])), output_signature=tf.TensorSpec([], tf.int32)))
    ),
    "Dataset.scan": lambda run: run(0, PAIR),
    "Dataset.reduce": lambda run: run(0, FIRST),
    "Dataset.bucket_by_sequence_length": lambda run: run(ONE, [2], [1, 1]),
    "Dataset.rejection_resample": lambda run: run(ONE, [0.5, 0.5]),
    "Dataset.group_by_window": lambda run: run(lambda x: x, DATASET, 2),
    "experimental.map_and_batch": on_numbers(FIRST, 2),
    "experimental.scan": on_numbers(0, PAIR),
    "experimental.take_while": on_numbers(TRUE),
    "experimental.bucket_by_sequence_length": on_numbers(ONE, [2], [1, 1]),
    "experimental.parallel_interleave": on_numbers(DATASET, 1),
    "experimental.group_by_window": on_numbers(lambda x: x, DATASET, 2),
    "experimental.group_by_reducer": on_numbers(KEY, reducer()),
    "experimental.Reducer": lambda _: on_numbers(lambda x: x, reducer())(
        tf.data.experimental.group_by_reducer
    ),
    "functools.reduce": lambda run: run(FIRST, [1, 2]),
    "builtins.sorted": lambda run: run([1, 2], key=FIRST),
    "builtins.min": lambda run: run([1, 2], key=FIRST),
    "builtins.max": lambda run: run([1, 2], key=FIRST),
    **dict.fromkeys(
        ["foldl", "foldr", "vectorized_map", "map_fn", "map_structure", "ops.map"],
        lambda run: run(FIRST, rows()),
    ),
}


def run_callback(name, word, function, use, is_enabled):
    """How the callback is run below converted code, or in eager code; and the result."""
    PROBE.seen = None
    outer = []

    @tf.autograph.experimental.do_not_convert
    def prepare():
        outer.append(tf.compat.v1.get_default_graph())
        return getattr(RECEIVERS[name](), word) if name in RECEIVERS else function

    def body():
        outer.append(use(prepare()))

    if is_enabled:
        concrete = tf.function(body).get_concrete_function()
        if PROBE.seen is None:
            concrete()
    else:
        body()
    return PROBE.seen, *outer


def callback_faults(name, entry, function):
    owner, _, word = name.rpartition(".")
    use = next((USES[end] for end in USES if f".{name}".endswith(f".{end}")), None)
    if use is None:
        return
    runs = entry["runs"]
    (is_converted, graph, arguments), outer, result = run_callback(owner, word, function, use, True)
    wanted = runs in ("converted", "where-enabled", "dataset")
    yield None if is_converted == wanted else f"does not run it {runs!r} below converted code"
    if (graph is None) != (runs == "eagerly") and "datasets" not in word:
        yield "is wrong on whether it runs eagerly"
    if runs == "dataset" and graph is outer:
        yield "makes no trace of its own"
    if entry.get("gives") == "nothing" and arguments:
        yield "gives arguments"
    if entry.get("gives") in ("tensors", "element") and not KINDS["tensors"](arguments):
        yield "gives more than tensors"
    if entry.get("returns") in ("tensors", "dataset") and "datasets" not in word:
        yield from result_faults(entry, None, call(), result)
    if runs != "eagerly" and word != "py_func":
        (is_converted, graph, _), *_ = run_callback(owner, word, function, use, False)
        if is_converted != (runs in ("converted", "dataset")):
            yield f"does not run it {runs!r} in eager code"
        if graph is None and runs in ("dataset", "traced"):
            yield "does not trace it in eager code"


# The table


def function_faults(name, entry, function):
    owner, _, word = name.rpartition(".")
    if entry.get("type"):
        entry = {**entry, "class": name if entry["type"] == "own" else entry["type"]}
    if "runs" in entry:
        return list(callback_faults(name, entry, function))
    if entry.get("class", "").startswith("keras.") and isinstance(function, type):
        return list(class_faults(name, entry, function))

    def faults():
        receiver = RECEIVERS[owner]() if owner in RECEIVERS else None
        callee = function if receiver is None else getattr(receiver, word, function)
        if entry.get("value"):
            return [None, *result_faults(entry, receiver, call(), callee)]
        if entry.get("needs") in ("method", "value"):
            return ["is there" if hasattr(receiver, word) else None]
        takes_tensors = name.startswith(("tensorflow.", "keras.")) and "needs" not in entry
        check = op_faults if takes_tensors else python_faults
        return list(check(entry, callee, receiver, samples_for(name, callee)))

    is_eager = entry.get("needs") is None and entry.get("returns") in ("object", "variable")
    exact = list(exact_faults(name, entry, function)) if entry.get("exact") else []
    return exact + (traced(lambda: eagerly(faults)) if is_eager else traced(faults))


def entry_faults(name, entry, done):
    """The faults of an entry, and None for each time that it was exercised."""
    if matches(NEVER_CALLED, name):
        return []
    faults = []
    for function in found(name) or [None]:
        key = (id(function or name), repr({**entry, "in": None, "names": None}))
        if key not in done or name.rpartition(".")[0] in RECEIVERS:
            try:
                done[key] = function_faults(name, entry, function)
            except Exception as error:
                done[key] = [f"could not be checked: {error!r:.200}"]
        faults += done[key]
    return faults


def check(table):
    """The faults of a table, and which of its names were exercised."""
    faults, exercised, done = [], {"listed": {}, "covered": {}}, {}
    for name, entry in table.items():
        if not is_installed(name):
            continue
        if entry["op"] and not below(tf, entry["op"].split(".")):
            faults.append(f"{name}: there is no tf.{entry['op']}")
            continue
        if entry.get("needs") != "method" and exists(name) == matches(ELSEWHERE, name):
            faults.append(f"{name}: {'is in ELSEWHERE' if exists(name) else 'does not exist'}")
            continue
        if not {"returns", "needs", "runs"} & set(entry) or matches(ELSEWHERE, name):
            continue
        # What knows nothing of TensorFlow gives no tensor, and may not be safe to call.
        if name.endswith("all*") and entry["returns"] == "foreign" and "needs" not in entry:
            continue
        share = "covered" if name.endswith("*") else "listed"
        for each in covered(table, name) if name.endswith("*") else [name]:
            results = entry_faults(each, entry, done)
            exercised[share][each] = bool(results)
            is_op = entry.get("returns") == "tensor" and "model" not in entry
            if is_op and share == "listed" and not results:
                faults.append(f"{each}: has no sample")
            faults += [f"{each}: {fault}" for fault in dict.fromkeys(results) if fault]
    return faults, exercised


# Each of these is untrue, and must be found to be.
WRONG = """
tensorflow.no_such_op
numpy.sqrt=no_such_op
numpy.sqrt=square exact=true needs="array"
numpy.cumsum=cumsum exact=true needs="array"
math.cos=sin exact=true needs="number"
tensorflow.unique returns="tensor"
tensorflow.linalg.svd returns="tensor"
tensorflow.math.any* returns="tensor"
keras.backend.any* returns="tensors"
keras.layers.Any* returns="object" type="keras.Layer"
tensorflow.argmax returns="tensor" dtype="int32"
tensorflow.equal returns="tensor" dtype="same"
tensorflow.zeros returns="tensor" dtype-at=0
tensorflow.reduce_sum returns="tensor" shape="same"
tensorflow.square returns="tensor" shape="reduced"
tensorflow.square returns="tensor" needs-rank=true
tensorflow.Tensor.get_shape needs="method"
numpy.shape needs="array"
numpy.allclose returns="array" needs="array"
random.uniform returns="float" needs="number"
tensorflow.map_fn runs="unconverted"
tensorflow.map_fn runs="where-enabled"
tensorflow.cond runs="converted"
tensorflow.scan runs="traced"
tensorflow.py_function runs="unconverted"
keras.layers.Flatten returns="object" type="keras.Layer" weights=true
keras.layers.Dense returns="object" type="keras.Layer" creates-variables=true
"""


def unnoticed():
    for line in WRONG.strip().splitlines():
        word, *keys = line.split()
        name, equals, op = word.partition("=")
        owner, _, name = name.rpartition(".")
        group = "\n".join(["[[api]]", f'in="{owner}"', f'names="{name}{equals}{op}"', *keys])
        if not check(read(group))[0]:
            yield f"a wrong entry passes: {line}"


def main():
    table = read(Path(sys.argv[1]).read_text())
    warnings.simplefilter("ignore")
    logging.disable()
    gc.freeze()
    tf.debugging.disable_traceback_filtering()
    keras.config.disable_traceback_filtering()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        faults, exercised = check(table)
        faults += unnoticed()
    for share, names in exercised.items():
        counts = Counter(names.values())
        summary = f"{counts[True]} of {len(names)} {share} names were exercised"
        print(summary, file=sys.stderr)
        if counts[True] < LEAST_SHARE[share] * len(names):
            faults.append(f"only {summary}")
        if "--missed" in sys.argv:
            print(*(name for name in names if not names[name]), file=sys.stderr)
    print(*faults, sep="\n", end="")


if __name__ == "__main__":
    main()
