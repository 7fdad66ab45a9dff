"""The dtypes and static shapes that ops give. Running this holds them to TensorFlow, and
shapes_test holds inference to them. A `?` marks what inference need not know."""

import tensorflow as tf
from tensorflow.keras import layers

table = tf.Variable(tf.ones([30, 8]))
square = tf.Variable(tf.ones([8, 8]))
dense, embed, norm = layers.Dense(3), layers.Embedding(30, 4), layers.LayerNormalization()
convolve, pool = layers.Conv2D(4, 3), layers.MaxPooling2D()
convolve_first = layers.ZeroPadding2D(data_format="channels_first")
drop, flatten = layers.Dropout(0.1), layers.Flatten()


def holds(tensor, kind):
    real = f"{tensor.dtype.name}{tensor.shape.as_list()}"
    assert real == kind.replace("?", ""), f"{real} is not {kind}"


@tf.function(
    input_signature=[
        tf.TensorSpec([None, 8]),
        tf.TensorSpec([None, None, 8]),
        tf.TensorSpec([None, None], tf.int32),
        tf.TensorSpec([2, 5, 8]),
    ]
)
def axes(rows, texts, ids, fixed):
    holds(tf.transpose(rows), "float32[8, None]")
    holds(tf.transpose(texts, [2, 0, 1]), "float32[8, None, None]")
    holds(tf.transpose(fixed, perm=(1, 0, 2)), "float32[5, 2, 8]")
    holds(tf.expand_dims(rows, 0), "float32[1, None, 8]")
    holds(tf.expand_dims(rows, -1), "float32[None, 8, 1]")
    holds(tf.expand_dims(rows, axis=-2), "float32[None, 1, 8]")
    holds(tf.squeeze(tf.expand_dims(rows, 0), axis=0), "float32[None, 8]")
    holds(tf.reduce_sum(texts, 0), "float32[None, 8]")
    holds(tf.reduce_mean(texts, axis=-1), "float32[None, None]")
    holds(tf.reduce_max(rows, axis=0), "float32[8]")
    holds(tf.reduce_max(rows, 0, True), "float32[1, 8]")
    holds(tf.reduce_any(rows > 0, axis=1, keepdims=True), "bool[None, 1]")
    holds(tf.reduce_sum(texts, [0, 1]), "float32[8]")
    holds(tf.argmax(texts, -1), "int64[None, None]")
    holds(tf.argmax(rows, 0, tf.int32), "int32[8]")
    holds(tf.stack([rows, rows]), "float32[2, None, 8]")
    holds(tf.stack([rows, tf.ones([3, 8])], axis=1), "float32[3, 2, 8]")
    holds(tf.split(rows, 2, axis=1)[0], "float32[None, 4]")
    holds(tf.split(rows, 2)[0], "float32[None, 8]")
    holds(tf.split(rows, [1, 2])[0], "float32[1, 8]")
    holds(tf.reshape(texts, [-1, 4]), "float32[None, 4]")
    holds(tf.reshape(fixed, [-1, 4]), "float32[20, 4]")
    holds(tf.reshape(rows, [2, 4]), "float32[2, 4]")
    holds(tf.matmul(rows, square), "float32[None, 8]")
    holds(tf.matmul(rows, rows, transpose_a=True), "float32[8, 8]")
    holds(tf.matmul(texts, texts, transpose_b=True), "float32[None, None, None]")
    holds(tf.matmul(texts, fixed, False, True), "float32[2, None, 5]")
    holds(tf.einsum("btd,bsd->bts", texts, texts), "float32?[None, None, None]")
    holds(tf.einsum("btd,bsd->bts", texts, fixed), "float32?[2, None, 5]")
    holds(tf.gather(table, ids), "float32?[None, None, 8]")
    holds(tf.gather(rows, [0, 1]), "float32[2, 8]")
    holds(tf.gather(rows, tf.constant([0, 1]), axis=1), "float32[None?, 2]")
    holds(tf.nn.embedding_lookup(table, ids), "float32?[None, None, 8]")
    holds(tf.one_hot(ids, 5), "float32?[None?, None?, 5]")
    holds(tf.math.top_k(rows, 3).values, "float32[None, 3]")
    holds(tf.nn.top_k(texts, k=3).indices, "int32[None, None, 3]")
    holds(tf.math.top_k(tf.boolean_mask(rows[:, 0], rows[:, 1] > 0), 2).values, "float32?[2]")
    holds(tf.split(flatten(rows), 2, axis=-1)[0], "float32?[None, 4]")
    holds(tf.pad(texts, [[0, 0], [1, 1], [0, 0]]), "float32[None, None, 8]")
    holds(tf.tile(texts, [1, 2, 1]), "float32[None, None, 8]")
    holds(tf.fill([2], 1), "int32[2]")
    holds(tf.fill([2], 0.5), "float32[2]")
    holds(tf.math.cumsum(texts), "float32[None, None, 8]")
    holds(tf.divide(texts, 2.0), "float32?[None, None, 8]")
    holds(tf.nn.conv1d(texts, tf.ones([3, 8, 2]), 1, "SAME"), "float32?[None, None, 2]")
    holds(tf.nn.conv1d(fixed, tf.ones([3, 8, 2]), 1, "VALID"), "float32?[2, 3, 2]")
    holds(drop(norm(dense(embed(ids)))), "float32?[None, None, 3]")
    holds(flatten(fixed), "float32?[2, 40]")


@tf.function(
    input_signature=[
        tf.TensorSpec([], tf.string),
        tf.TensorSpec([None], tf.string),
        tf.TensorSpec([2, None, None, 3]),
        tf.TensorSpec([6, 4]),
    ]
)
def pictures(data, lines, images, boxes):
    image = tf.io.decode_jpeg(data, 3)
    holds(image, "uint8[None, None, 3]")
    holds(tf.io.decode_png(data, 3, tf.uint16), "uint16?[None, None, 3]")
    holds(tf.image.random_flip_left_right(image), "uint8[None, None, 3]")
    holds(tf.image.random_brightness(image, 0.1), "uint8[None, None, 3]")
    holds(tf.image.rgb_to_grayscale(image), "uint8[None, None, 1]")
    holds(tf.image.resize(image, [4, 4]), "float32[4, 4, 3]")
    holds(tf.image.resize(image, [4, 4], "nearest"), "uint8?[4, 4, 3]")
    holds(pool(convolve(images)), "float32?[2, None, None, 4]")
    holds(convolve_first(tf.transpose(images, [0, 3, 1, 2])), "float32?[2, 3, None, None?]")
    first = tf.nn.conv2d(images, tf.ones([1, 1, 3, 4]), 1, "SAME", data_format="NCHW")
    holds(first, "float32?[2, 4, None?, 3]")
    last = tf.nn.conv2d(images, tf.ones([1, 1, 3, 4]), 1, "SAME", data_format="NHWC")
    holds(last, "float32?[2, None, None, 4]")
    holds(tf.nn.max_pool2d(images, 2, 2, "SAME"), "float32?[2, None, None, 3]")
    holds(tf.image.non_max_suppression(boxes, boxes[:, 0], 3), "int32[None]")
    holds(tf.strings.split(data), "string[None]")
    holds(tf.strings.split(lines).to_tensor(), "string[None, None]")
    words = tf.strings.split(lines)
    holds(tf.strings.to_hash_bucket_fast(words, 9).to_tensor(), "int64[None, None]")
    holds(tf.strings.split(tf.reshape(lines, [4])).to_tensor(), "string[None, None]")
    holds(tf.strings.length(lines), "int32[None]")


axes.get_concrete_function()
pictures.get_concrete_function()
