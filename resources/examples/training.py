import tensorflow as tf


class Trainer:
    def __init__(self, model, optimizer, clip_norm=None):
        self.model = model
        self.optimizer = optimizer
        self.clip_norm = clip_norm

    @tf.function
    def train_epoch(self, batches, max_loss):
        total = 0.0
        count = 0
        for x, y in batches:
            with tf.GradientTape() as tape:
                loss = tf.reduce_mean((self.model(x) - y) ** 2)
            if tf.math.is_nan(loss) or loss > max_loss:
                continue
            weights = self.model.trainable_variables
            gradients = tape.gradient(loss, weights)
            if self.clip_norm is not None:
                gradients, _ = tf.clip_by_global_norm(gradients, self.clip_norm)
            self.optimizer.apply_gradients(zip(gradients, weights))
            total += loss
            count += 1
        if count == 0:
            return 0.0
        return total / tf.cast(count, tf.float32)

    def batches(self, x, y, size):
        # AutoGraph refuses a generator.
        for start in range(0, len(x), size):
            yield x[start : start + size], y[start : start + size]
