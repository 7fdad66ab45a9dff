def halved(x):
    while x % 2 == 0:
        x //= 2
    return x


if __name__ == "__main__":
    print(halved(12))
